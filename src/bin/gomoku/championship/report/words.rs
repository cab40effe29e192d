//! The report's words in English and in Portuguese.

use std::fmt::Display;

use askama::filters::HtmlSafe;

use crate::arena::Cause;
use crate::pages::both;

pub fn pair([english, portuguese]: [&'static str; 2]) -> impl HtmlSafe {
    both(english, portuguese)
}

/// Arithmetic with decimal points, or with commas in Portuguese.
pub fn decimal(text: impl Display) -> impl HtmlSafe {
    let text = text.to_string();
    let portuguese = text.replace('.', ",");
    both(text, portuguese)
}

/// What a player did, to follow its name.
pub fn cause(cause: Cause) -> [&'static str; 2] {
    let portuguese = match cause {
        Cause::Occupied => "jogou em uma casa ocupada",
        Cause::OffBoard => "jogou fora do tabuleiro",
        Cause::Malformed => "deu uma resposta que não é uma jogada",
        Cause::Exception => "lançou um erro",
        Cause::Crash => "abortou ou encerrou",
        Cause::Timeout => "estourou o tempo",
        Cause::Startup => "não iniciou",
        Cause::Build => "não compilou ou não carregou",
        Cause::Memory => "usou memória demais",
        Cause::Processes => "criou processos demais",
        Cause::Disk => "gravou arquivos ou bytes demais",
    };
    [cause.describe(), portuguese]
}
