//! A game between a person and a program.
