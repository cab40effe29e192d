//! The library's errors and warnings on game files, in the terminal's language.
//!
//! The library speaks English. What it gains later stays in English until it is translated here.

use gomoku::game::{Colour, GameError, Size};
use gomoku::records::{ErrorKind, Place, RecordError, Warning};

use crate::convention::{colour_name, foul_name};

pub fn tell_error(error: &RecordError) -> anyhow::Error {
    let portuguese = in_portuguese(error);
    let names: Vec<_> = error.fitting_rules.iter().map(|rule| rule.name()).collect();
    anyhow::Error::msg(match names.first() {
        None => tr!("{error}", "{portuguese}"),
        Some(likeliest) => {
            let rules = format!("; faz sentido com outra regra ({})", names.join(", "));
            tr!("{error}: try --rule {likeliest}", "{portuguese}{rules}: tente --rule {likeliest}")
        }
    })
}

pub fn tell_warning(warning: &Warning) -> String {
    let portuguese = match warning {
        Warning::AssumedSize(size) => {
            format!("não informa o tamanho, e por isso é lido como {size}")
        }
        Warning::Unfinished(moves) => {
            format!("ninguém venceu até a jogada {moves}: desclassificação, ou arquivo cortado")
        }
        Warning::OtherGame(value) => format!("GM é {value:?}, que indica outro jogo"),
        Warning::SwappedColours => {
            let first = colour_name(Colour::White);
            return tr!(
                "W moves first, so it is taken as {first}",
                "W joga primeiro, e por isso fica com as {first}"
            );
        }
        Warning::RunOnValue(text) => format!(
            "{text:?} avança sobre a propriedade seguinte: falta um \"]\", ou a codificação é outra"
        ),
        Warning::BadVariation(error) => in_portuguese(error),
        Warning::More(count) => format!("e mais {count} avisos"),
        Warning::AssumedRule(rule) => format!("não informa a regra, e por isso é lido como {rule}"),
        Warning::UnknownRule(name) => {
            format!("a regra {name:?} é desconhecida, e por isso é lido como freestyle")
        }
        Warning::StatedRule(rule) => {
            format!("informa a regra {rule}, que é usada no lugar da que foi dada")
        }
        Warning::DisputedResult(game) => {
            format!("partida {game}: o resultado informado não é o do tabuleiro, que prevalece")
        }
        Warning::LikelyFoul(game) => format!(
            "partida {game}: não informa a regra, e no renju uma falta explicaria o resultado"
        ),
        Warning::ShortenedGame(error) => {
            format!("{}; a partida é mantida até aí", in_portuguese(error))
        }
        Warning::AmbiguousNumbers(text) => format!(
            "{text:?} é ambíguo: é lido como deslocamentos do centro, e não como x,y a partir de \
             um canto"
        ),
        other => other.to_string(),
    };
    match warning {
        Warning::AssumedSize(_) => {
            tr!("{warning}; --size changes that", "{portuguese}; --size muda isso")
        }
        Warning::AssumedRule(_) | Warning::UnknownRule(_) => {
            tr!("{warning}; --rule changes that", "{portuguese}; --rule muda isso")
        }
        Warning::LikelyFoul(_) => {
            tr!("{warning}: try --rule renju", "{portuguese}: tente --rule renju")
        }
        _ => tr!("{warning}", "{portuguese}"),
    }
}

fn in_portuguese(error: &RecordError) -> String {
    error.places.iter().map(|&at| place(at)).chain([kind(&error.kind)]).collect()
}

fn place(place: Place) -> String {
    match place {
        Place::List => "lido como lista, por não estar em outro formato: ".to_owned(),
        Place::Game(number) => format!("partida {number}: "),
        Place::Line(number) => format!("linha {number}: "),
        Place::Variation => "em uma variante, ".to_owned(),
        Place::Setup => "peças iniciais: ".to_owned(),
        Place::Move(number) => format!("jogada {number}: "),
        other => other.to_string(),
    }
}

fn kind(kind: &ErrorKind) -> String {
    use ErrorKind as Kind;
    match kind {
        Kind::NoGame => "não contém nenhuma partida".to_owned(),
        Kind::NotText => "não é um arquivo de texto, ou é UTF-16 sem marca de ordem de bytes: os \
            formatos são psq, rec, SGF, listas, o do PlayOK e rif, de preferência em UTF-8, e o lib \
            do RenLib"
            .to_owned(),
        Kind::TooManyGames(most) => format!("mais de {most} partidas, que é o limite"),
        Kind::SetupNeedsSgf => "este formato não guarda peças iniciais; só o SGF".to_owned(),
        Kind::NotForRec => {
            "o rec não informa o tamanho, e só guarda uma partida em 20x20 com ao menos uma jogada"
                .to_owned()
        }
        Kind::Rules(GameError::BadSize { rows, cols }) => format!(
            "um tabuleiro {rows}x{cols} não é permitido: cada lado deve ter de {} a {} casas",
            Size::MIN_SIDE,
            Size::MAX_SIDE
        ),
        Kind::Rules(GameError::TwoWinners) => "as duas cores têm uma linha vencedora".to_owned(),
        Kind::Rules(GameError::Forbidden(cell)) => format!("a regra proíbe {cell}"),
        Kind::OffBoard(cell, size) => format!("{cell} está fora do tabuleiro {size}"),
        Kind::Occupied(cell) => format!("{cell} está ocupada"),
        Kind::AfterTheEnd(cell) => format!("{cell} vem depois do fim da partida"),
        Kind::NotASize(text) => format!("{text:?} não é um tamanho: use LINHASxCOLUNAS, como 10x7"),
        Kind::NotACell(text) => {
            format!(
                "{text:?} não é uma casa: use a letra da coluna e a linha a partir de 1, como h8"
            )
        }
        Kind::NoMove(text) => format!("{text:?} não tem nenhuma jogada"),
        Kind::NotAnOffset(text) => format!("{text:?} não é um deslocamento"),
        Kind::HalfAnOffset(number) => format!("a jogada {number} está cortada: falta o y"),
        Kind::NotAPsqHeader(text) => {
            format!("{text:?} não é um cabeçalho como \"Piskvorky 15x15, 11:11, 0\"")
        }
        Kind::DamagedMove(number, text) => {
            format!("a jogada {number} está cortada ou danificada: {text:?} não é x,y,ms")
        }
        Kind::NoClosingLine(number) => format!(
            "a partida está cortada na jogada {number}: ninguém venceu, e não há uma linha final \
             como -1"
        ),
        Kind::Unclosed(sign) => format!("o arquivo está cortado: falta um \"{sign}\""),
        Kind::CutOffAfter(text) => format!("o arquivo está cortado depois de {text:?}"),
        Kind::MissingSign(sign, text) => format!("falta um \"{sign}\" em {text:?}"),
        Kind::NotAProperty(text) => format!("{text:?} não é uma propriedade"),
        Kind::OutsideGame => {
            "há uma propriedade fora de qualquer partida: confira os \"(;\" e \")\"".to_owned()
        }
        Kind::OutsideVariation(text) => format!("{text:?} vem após uma variante, fora de todas"),
        Kind::TooDeep(most) => format!("mais de {most} níveis de variantes, que é o limite"),
        Kind::NotAnSgfSize(text) => {
            format!("{text:?} não é um tamanho: use SZ[15] ou SZ[colunas:linhas]")
        }
        Kind::TwoSizes => "a partida tem dois tamanhos".to_owned(),
        Kind::NotAPoint(text) => format!("{text:?} não é um ponto: use duas letras, como hh"),
        Kind::Pass(number) => {
            format!("a jogada {number} passa a vez, o que as regras não permitem")
        }
        Kind::OutOfTurn(cell, mover) => format!("{cell} está fora de vez: {mover} acabou de jogar"),
        Kind::LateSetup(number) => format!(
            "peças iniciais depois da jogada {number}: só pode havê-las antes da primeira jogada"
        ),
        other => imported_kind(other),
    }
}

/// The faults of pasted moves, and of other sites' and programs' records.
fn imported_kind(kind: &ErrorKind) -> String {
    use ErrorKind as Kind;
    match kind {
        Kind::DisputedResult => "o resultado informado não é o do tabuleiro".to_owned(),
        Kind::AfterAFoul(cell, foul) => {
            let [_, foul] = foul_name(*foul);
            format!("{cell} vem depois do fim da partida: a jogada anterior é uma falta ({foul})")
        }
        Kind::AmbiguousNumbers(text, moves) => format!(
            "{text:?} é ambíguo: pares de números são deslocamentos do centro, mas estes parecem \
             x,y a partir de um canto. Se forem, escreva jogadas como {moves}; se não, comece pelo \
             tamanho"
        ),
        Kind::Misnumbered(found, next) => {
            format!("o número {found} está no lugar do {next}: falta ou sobra uma jogada")
        }
        Kind::NoMovesInLink => {
            "o link não contém jogadas: baixe a partida do site, e abra esse arquivo".to_owned()
        }
        Kind::SetupInLink => {
            "o link tem peças iniciais: salve a posição em SGF, e abra esse arquivo".to_owned()
        }
        Kind::NoClosingResult(number) => format!(
            "a partida está cortada na jogada {number}: ninguém venceu, e não há um resultado como \
             1-0"
        ),
        Kind::NotATag(text) => format!("{text:?} não é uma etiqueta como [Black \"nome\"]"),
        Kind::OtherGameType(text) => format!("GameType é {text:?}, que não é cinco em linha"),
        Kind::DamagedXml(cause) => format!("o XML está cortado ou danificado: {cause}"),
        Kind::UnclosedElement => "o arquivo está cortado: falta fechar um elemento XML".to_owned(),
        Kind::DamagedLibrary(at) => format!("a biblioteca está cortada ou danificada no byte {at}"),
        Kind::NewerLibrary(major, minor) => format!(
            "a biblioteca está na versão {major}.{minor} do formato do RenLib, e a última \
             conhecida é a 3.4"
        ),
        other => other.to_string(),
    }
}
