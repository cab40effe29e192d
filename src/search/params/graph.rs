//! The graph search's numbers, in 256ths.

params! {
    GraphParams:

    /// The inverse of the policy's temperature.
    policy_sharpness = 150, step 26;
    /// The same for the defences to a threat.
    defence_sharpness = 132, step 30;
    /// What each half doubling of a node's rise, over the usual, takes from either.
    flatness_by_rise = 5, step 6;
    /// What is added to either for the moves after a node's first few.
    later_sharpness = 25, step 30;

    /// The factor of PUCT: a base, and shares of a node's deviation and of one less its mean squared.
    exploration_base = 9, step 6;
    exploration_by_deviation = 135, step 70;
    exploration_by_evenness = 122, step 35;
    /// What each doubling of a node's visits adds to that, as a share of it.
    exploration_growth = 44, step 14;
    /// What these add to that, as a share of it: a node's deficit, which is 1 if it is lost and -1 if won; each
    /// level below the middle of the graph; and each half doubling of its rise over the usual.
    exploration_by_deficit = 50, step 70;
    exploration_by_level = 5, step 9;
    exploration_by_rise = 10, step 14;
    /// What the root multiplies it by.
    exploration_at_root = 430, step 90;
    /// How much a move's own deviation counts for it.
    optimism = 95, step 35;
    /// What is added to that for each doubling of a node's visits past 256, and at the root.
    optimism_growth = 13, step 12;
    optimism_at_root = 100, step 80;
    /// What each level below the middle of the graph takes from it.
    optimism_fading = 3, step 6;
    /// What each doubling of a move's visits times its prior adds to it, as a share of it.
    optimism_by_standing = 22, step 10;
    /// The share by which the root's exploration and optimism begin higher, and end lower, than halfway
    /// through the budget. A move that shows promise late has no time to bear it out.
    root_fading = 200, step 60;
    /// First-play urgency: what an untried move adds to its node's mean, as a share of PUCT's factor.
    first_play_bonus = 60, step 36;
    /// What each doubling of its prior, from an eighth, adds to that.
    first_play_by_prior = 14, step 9;
    /// What a node's deficit adds to that. A side that is behind needs a move that it has yet to try.
    first_play_by_deficit = 45, step 40;
    /// What it has lost of that once all the policy's mass is tried.
    first_play_reduction = 89, step 45;
    /// How far a move's worth is drawn from its mean toward its minimax.
    minimax_share = 124, step 36;
    /// What a node's deficit adds to that.
    minimax_by_deficit = 70, step 60;
    /// What each doubling of its visits takes from that.
    minimax_fading = 4, step 4;
    /// The visits that a move gets at once, as a share of those it has had.
    batch_share = 115, step 50;

    /// What the network's value of a node counts for if it is sure, in quarters of a visit.
    first_sight_weight = 29, step 8;
    /// How much its deviation lessens that.
    first_sight_doubt = 650, step 350;
    /// What a move's visits lose of their weight if it deviates twice as much as its node. A steadier one's gain.
    weight_by_deviation = 120, step 80;

    /// The same as `minimax_share`, for the move to play.
    choice_minimax_share = 160, step 60;
    /// How much a move's deviation counts against playing it.
    choice_caution = 293, step 150;

    /// How far below zero a node's mean must be for its moves to be refuted by simulation.
    simulation_result = 104, step 60;
    /// In any other node, the whole visits that a lost move must have had.
    simulation_visits = 48, step 20;
    /// The whole visits at which a node is first searched for any VCF.
    thorough_vcf_visits = 48, step 20;
    /// The expected result from which alpha-beta takes turns at proving it.
    proof_result = 209, step 12;
    /// The nodes of such a turn, as a share of all so far. A higher result gets up to three times as many.
    proof_share = 256, step 80;
    /// The same for the least that the graph search gets before the next.
    share_between_proofs = 64, step 40;

    /// The whole visits that a node needs to teach the history of moves.
    history_visits = 4, step 2;
    /// The share of a correction that is applied, by the moves in which the positions are alike.
    correction_by_last = 46, step 30;
    correction_by_both = 80, step 45;
    correction_by_own = 70, step 30;
    /// The same for the correction by the threats on the board.
    correction_by_threats = 125, step 60;
    /// A correction begins as if it had seen so many errors of zero.
    correction_doubt = 277, step 150;
    /// What a reply that did well adds to its logit, by the same moves.
    reply_by_last = 140, step 100;
    reply_by_both = 244, step 130;
    reply_by_own = 298, step 130;
    /// By how much it must have beaten the network's value.
    reply_surprise = 65, step 40;
}
