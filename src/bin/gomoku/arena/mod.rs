//! Player processes, their sandbox, the referee and match statistics.
