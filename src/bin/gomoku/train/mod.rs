//! Self-play, and fitting the weights to it.
