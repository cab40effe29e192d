//! Our own words in a fault's detail. Journals and game files store the English, which is also the
//! key to the Portuguese: a reworded phrase would stay in English in older results.

/// Defines a constant for each English phrase, and the table of them all.
macro_rules! phrases {
    ($($name:ident: $english:literal, $portuguese:literal;)*) => {
        $(pub const $name: &str = $english;)*
        const NAMED: &[[&str; 2]] = &[$([$english, $portuguese]),*];
    };
}

phrases! {
    KEYBOARD:
        "It tried to read the keyboard, and there is no keyboard in a championship. Take out the \
         menu or prompt, and any call that runs it when the file is loaded: the referee itself \
         calls start and joga.",
        "Ele tentou ler o teclado, e não há teclado no campeonato. Tire o menu ou a pergunta, e \
         qualquer chamada que os execute ao carregar o arquivo: o próprio árbitro chama start e \
         joga.";
    PRINTED_MOVE:
        "It seems to print its move. The referee does not read what is printed: start and joga \
         must return the move.",
        "Parece que ele imprime a jogada. O árbitro não lê o que é impresso: start e joga devem \
         devolver a jogada.";
    MEMORY_LIMIT:
        "That is the memory limit, for the player and its runtime together. Look for a recursion \
         or a collection that grows without end.",
        "Esse é o limite de memória, para o jogador e o seu ambiente de execução juntos. Procure \
         uma recursão ou uma coleção que cresça sem fim.";
    MEMORY_IN_USE: "Its memory was filling too; in use, and the memory limit:",
        "A memória também estava se enchendo; em uso, e o limite de memória:";
    IT_PRINTED: "It printed:", "Ele imprimiu:";
    NO_MOVE_FOLLOWED: "no move followed", "nenhuma jogada veio depois";
    FOR_THE_GAME: "for the whole game", "para a partida inteira";
    IN_SWAP2: "in answer to SWAP2BOARD", "em resposta a SWAP2BOARD";
    NO_PLAYER:
        "there is no Lisp, Prolog, Java, C or Python file, shared library or pbrain- program",
        "não há arquivo Lisp, Prolog, Java, C ou Python, biblioteca compartilhada nem programa \
         pbrain-";
    WINDOWS_PROGRAM: "a Windows program cannot run here", "um programa para Windows não roda aqui";
    FOREIGN_PROGRAM: "a program for another system cannot run here",
        "um programa para outro sistema não roda aqui";
    RENAMED: "This system cannot hold these names, so other files cannot refer to them:",
        "Este sistema não aceita estes nomes, e por isso outros arquivos não podem citá-los:";
    CANNOT_RUN: "cannot run", "não foi possível executar";
    LARGE_SOURCE: "a source file is larger than", "um arquivo-fonte tem mais de";
    LARGE_SUBMISSION: "too many files or bytes; the limit is", "arquivos ou bytes demais; o limite é";
    UNOPENED: "the archive cannot be unpacked", "o arquivo compactado não pode ser aberto";
    RAR:
        "it is a RAR archive, which cannot be opened here; pack it as .zip, .7z or .tar.gz",
        "é um arquivo RAR, que não é lido aqui; compacte como .zip, .7z ou .tar.gz";
    ENCRYPTED: "it is protected by a password", "está protegido por senha";
    DAMAGED: "it is damaged, or of an unknown kind", "está danificado, ou é de um tipo desconhecido";
}

/// What the harnesses say.
const FROM_HARNESSES: &[[&str; 2]] = &[
    ["No package defines both START and JOGA.", "Nenhum pacote define START e JOGA."],
    ["no module defines both start/4 and joga/3", "nenhum módulo define start/4 e joga/3"],
    [
        "Add the Move argument to start/3 and joga/2, and bind it to [Row, Col]:",
        "Acrescente o argumento Move (a jogada) a start/3 e joga/2, e unifique-o com [Row, Col]:",
    ],
    ["A move that is only printed does not count.", "Uma jogada apenas impressa não conta."],
    ["Unknown procedure:", "Procedimento desconhecido:"],
    [
        "no class has both int[] start(int, int, int) and int[] joga(int, int)",
        "nenhuma classe tem int[] start(int, int, int) e int[] joga(int, int)",
    ],
    [
        "needs a constructor with no parameters, or static methods",
        "precisa de um construtor sem parâmetros, ou de métodos estáticos",
    ],
    [
        "must define start(rows, cols, inicia) and joga(row, col), outside any class",
        "deve definir start(linhas, colunas, inicia) e joga(linha, coluna), fora de qualquer classe",
    ],
    [" cannot be loaded: ", " não pode ser carregada: "],
    [" is damaged: ", " está danificado: "],
    ["there is no function gomoku_", "não há a função gomoku_"],
    ["did not set its two outputs", "não preencheu as suas duas saídas"],
];

/// What older results hold.
const FORMER: &[[&str; 2]] = &[[
    "there is no Lisp, Prolog, Java or C file, shared library or pbrain- program",
    "não há arquivo Lisp, Prolog, Java ou C, biblioteca compartilhada nem programa pbrain-",
]];

/// How `Exit` begins its text.
const EXITS: &[[&str; 2]] = &[
    ["exit status ", "código de saída "],
    ["signal SIG", "sinal SIG"],
    ["unhandled exception 0x", "exceção não tratada 0x"],
];

/// `detail` with our phrases in Portuguese. What the player printed stays as it is.
pub fn in_portuguese(detail: &str) -> String {
    let ours = detail.find(IT_PRINTED).map_or(detail.len(), |at| at + IT_PRINTED.len());
    let phrases = NAMED.iter().chain(FROM_HARNESSES).chain(FORMER).chain(EXITS);
    let translate = |text: String, [english, portuguese]: &[&str; 2]| {
        if text.contains(english) { text.replace(english, portuguese) } else { text }
    };
    phrases.fold(detail[..ours].to_owned(), translate) + &detail[ours..]
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_harnesses_say_what_is_translated() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/gomoku/arena/entrant/harness");
        let files = fs::read_dir(folder).unwrap();
        let text: String =
            files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        for [english, _] in FROM_HARNESSES {
            assert!(text.contains(english), "{english}");
        }
    }

    #[test]
    fn only_our_own_words_are_translated() {
        assert_eq!(
            in_portuguese("exit status 3\nIt printed:\ncannot run"),
            "código de saída 3\nEle imprimiu:\ncannot run"
        );
    }
}
