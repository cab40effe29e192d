//! Alpha-beta's numbers. Scores and policy logits are in 256ths of a logit, and depths in 64ths of a ply.

params! {
    AlphaBetaParams:

    /// Reverse futility pruning: the margin is a base, and so much for each ply of depth.
    reverse_futility_base = 15, step 14;
    reverse_futility_per_ply = 53, step 18;
    /// The depth that the margin leaves out when the static evaluation is improving.
    reverse_futility_improving = 44, step 32;

    /// Razoring: the margin is a polynomial in the depth.
    razoring_base = 78, step 35;
    razoring_per_ply = 98, step 28;
    razoring_per_ply_squared = 5, step 4;

    /// The share of each of those margins, in 64ths, that grows and shrinks with the network's spread.
    reverse_futility_spread = 62, step 20;
    razoring_spread = 34, step 20;
    /// The share of its margin, in 64ths, by which a pruned node's score is drawn toward the window.
    pruned_score_caution = 42, step 20;
    /// What those two compare with, in place of an alpha or a beta that is a won or lost score.
    decisive_bound_stand_in = 900, step 250;

    /// Late-move pruning: how many moves a node tries, in sixteenths of a move.
    late_move_count_base = 46, step 16;
    late_move_count_per_ply = 18, step 8;
    /// In 256ths of a move.
    late_move_count_per_ply_squared = 32, step 20;
    /// The share of that count, in 64ths, when the static evaluation is not improving.
    late_move_count_not_improving = 49, step 14;

    /// Policy pruning: how far a move's logit may trail the best for it to be tried.
    policy_pruning_base = 690, step 130;
    policy_pruning_per_ply = 70, step 45;
    /// The share, in 64ths, of the static evaluation's shortfall from alpha that is taken from that.
    policy_pruning_shortfall = 16, step 24;

    /// Late-move reduction (LMR) is this times log2(depth in plies) times log2(move number), over 4.
    lmr_factor = 80, step 35;
    /// More reduction, for each whole logit by which the policy ranks the move below its best.
    lmr_per_policy_gap = 22, step 16;
    /// More reduction at an expected cut node.
    lmr_cut_node = 65, step 36;
    /// More reduction when the static evaluation is not improving.
    lmr_not_improving = 46, step 27;
    /// More reduction for a four that only puts off the opponent's open three.
    lmr_delaying_four = 37, step 36;
    /// Less reduction at a PV node.
    lmr_pv_node = 35, step 34;
    /// Less reduction for a move that makes an open three or a four.
    lmr_attack = 24, step 24;

    /// The depth taken from a PV or cut node that has no move in the table.
    internal_iterative_reduction = 80, step 48;
    /// The same at any other node.
    internal_iterative_reduction_elsewhere = 16, step 24;
    /// The depth taken from a node's other moves once one has raised alpha.
    alpha_raise_reduction = 31, step 22;

    /// The depth added to a defence against an open three.
    defence_extension = 24, step 20;
    /// The depth added to a defence against a four-three or a double three.
    fork_defence_extension = 8, step 16;
    /// The depth added to a move that makes an open three.
    three_extension = 6, step 12;
    /// The depth added to the forced block of a four, which also uses up none.
    block_extension = 6, step 16;
    singular_extension = 47, step 30;
    /// The least depth at which a move may be singular.
    singular_depth = 480, step 128;
    /// For each ply of depth, how far the other moves must fall short of a singular one.
    singular_margin = 9, step 5;

    /// What the killer move adds to its logit.
    killer_bonus = 160, step 120;
    /// The same for the move that last refuted the opponent's last move.
    counter_move_bonus = 120, step 90;
    /// The same for the move that last gave a cutoff after the mover's own last move.
    follow_up_bonus = 125, step 90;

    /// Half of the first aspiration window.
    aspiration_width = 24, step 16;

    /// How far below zero beta must be for moves to be refuted by simulation, or by the threat of a VCF. In a
    /// closer game, one search that shows no loss lets the rest be pruned, which is cheaper.
    simulation_deficit = 1200, step 300;
}

impl AlphaBetaParams {
    /// The numbers where it is only to prove what the graph search has found. They are tuned for the
    /// time that a proof takes, and follow threats much further than play would.
    pub(super) const PROVING: Self = Self {
        reverse_futility_base: 10,
        reverse_futility_per_ply: 66,
        reverse_futility_improving: 27,
        razoring_base: 51,
        razoring_per_ply: 54,
        razoring_per_ply_squared: 11,
        reverse_futility_spread: 66,
        razoring_spread: 44,
        pruned_score_caution: 44,
        decisive_bound_stand_in: 1354,
        late_move_count_base: 85,
        late_move_count_per_ply: 4,
        late_move_count_per_ply_squared: 121,
        late_move_count_not_improving: 36,
        policy_pruning_base: 761,
        policy_pruning_per_ply: 108,
        policy_pruning_shortfall: 68,
        lmr_factor: 117,
        lmr_per_policy_gap: 39,
        lmr_cut_node: 90,
        lmr_not_improving: 147,
        lmr_delaying_four: 25,
        lmr_pv_node: 57,
        lmr_attack: 156,
        internal_iterative_reduction: 137,
        internal_iterative_reduction_elsewhere: 48,
        alpha_raise_reduction: 99,
        defence_extension: 69,
        fork_defence_extension: 23,
        three_extension: 5,
        block_extension: 31,
        singular_extension: 7,
        singular_depth: 1298,
        singular_margin: 31,
        killer_bonus: 199,
        counter_move_bonus: 578,
        follow_up_bonus: 73,
        aspiration_width: 12,
        simulation_deficit: 143,
    };
}
