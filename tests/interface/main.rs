//! The interfaces that other programs use: the C calls and the Gomocup protocol.

mod protocol;
