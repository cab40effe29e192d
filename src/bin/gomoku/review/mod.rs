//! A game's mistakes, found and shown.
