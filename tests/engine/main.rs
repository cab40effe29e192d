//! The engine as it is used: warm, threaded, and through whole games. `LONG_RUN=1` runs many more
//! cases of each kind.

mod background;
mod best_first;
mod book;
mod endings;
mod fallible;
mod games;
mod network;
mod oracle;
mod reported;
mod rules;
mod signature;
mod support;
mod swap2;
mod training;
