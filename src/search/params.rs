//! The search's tunable numbers. Margins and logits are in 256ths, and depths in 64ths of a ply.

// A node whose value beats beta by this margin is not searched.
pub const FUTILITY_BASE: i32 = 15;
pub const FUTILITY_PER_PLY: i32 = 78;
/// The depth that the margin leaves out when the mover's value is rising.
pub const FUTILITY_IMPROVING: i32 = 41;

// A node whose value trails alpha by this margin tries only fours.
pub const RAZOR_BASE: i32 = 71;
pub const RAZOR_PER_PLY: i32 = 90;
pub const RAZOR_PER_PLY_SQUARED: i32 = 5;

/// The value that stands in for a window among the wins, in the two tests above.
pub const WIN_EDGE: i32 = 900;

// How many moves a node tries, in sixteenths of a move.
pub const MOVES_BASE: i32 = 43;
pub const MOVES_PER_PLY: i32 = 16;
/// In 256ths of a move.
pub const MOVES_PER_PLY_SQUARED: i32 = 32;
/// The share of them, in 64ths, when the mover's value is falling.
pub const MOVES_WORSENING: i32 = 40;

// How far a move's logit may trail the best for it to be tried.
pub const GAP_BASE: i32 = 566;
pub const GAP_PER_PLY: i32 = 82;

// How much less deep a later move is searched at first.
/// For each four of log2(depth) times log2(move number).
pub const LATE_REDUCTION: i32 = 75;
/// For each whole logit that the move trails by.
pub const GAP_REDUCTION: i32 = 24;
pub const CUT_REDUCTION: i32 = 60;
pub const WORSENING_REDUCTION: i32 = 27;
pub const DELAYING_FOUR_REDUCTION: i32 = 32;
pub const PRINCIPAL_RELIEF: i32 = 41;
pub const ATTACK_RELIEF: i32 = 21;

// How much less deep a whole node is searched.
pub const UNHINTED_REDUCTION: i32 = 65;
pub const SIBLING_REDUCTION: i32 = 22;

// How much deeper some moves are searched.
pub const DEFENCE_EXTENSION: i32 = 22;
pub const BLOCK_EXTENSION: i32 = 16;
pub const SINGULAR_EXTENSION: i32 = 57;
/// For each ply of depth, how far the other moves must fall short of a singular one.
pub const SINGULAR_MARGIN: i32 = 7;

// What is added to a move's logit.
pub const KILLER_BONUS: i32 = 156;
pub const HISTORY_LIMIT: i32 = 377;

/// Half of the first window around the root's last score.
pub const ASPIRATION_WIDTH: i32 = 32;
