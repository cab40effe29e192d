use gomoku::Request;
use gomoku::game::{Board, Rule, Symmetry, parse_moves};
use gomoku::internals::eval::features::STACKS;
use gomoku::internals::eval::layout::{
    DIAGONAL_BIASES, LANES, ONE, PARAMETERS, PEAKS, PRODUCTS, additions,
};
use gomoku::internals::eval::windows::LiveWindows;
use gomoku::internals::eval::{Embedded, Evaluator, Network};
use gomoku::internals::position::{AnyPosition, PATTERNS};
use gomoku::internals::simd::InstructionSet;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::game_file::SelfPlayGame;
use super::sample::{Sample, add_samples, moves_to_rank};
use super::*;

fn self_play(index: usize, of: usize) -> SelfPlay {
    let (shard, network) =
        (crate::shard::Shard { number: index + 1, of }, Embedded::Freestyle.network());
    SelfPlay { network, rule: Rule::Freestyle, seed: 5, nodes: 100, size: None, shard }
}

fn games_under(rule: Rule, count: u64) -> Vec<SelfPlayGame> {
    (0..count).map(|number| SelfPlay { rule, ..self_play(0, 1) }.play(number).unwrap()).collect()
}

fn games(count: u64) -> Vec<SelfPlayGame> {
    games_under(Rule::Freestyle, count)
}

pub(super) fn samples(count: u64) -> Vec<Sample> {
    let mut samples = Vec::new();
    for game in games(count) {
        add_samples(&game, Symmetry::all(game.size).next().unwrap(), &mut samples);
    }
    samples
}

fn ignorant() -> Model {
    Model::random(Rule::Freestyle, &mut ChaCha8Rng::seed_from_u64(1))
}

#[test]
fn shards_and_resumed_runs_play_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd");
    self_play(1, 2).fill(&path, 1, |_| {}).unwrap();
    self_play(1, 2).fill(&path, 2, |_| {}).unwrap();
    let whole = games(4);
    assert_eq!(read_games(&path).unwrap(), [whole[1].clone(), whole[3].clone()]);
}

#[test]
fn a_stored_network_is_taken_up_unchanged() {
    for &rule in Rule::ALL {
        let mut weights = Embedded::of(rule).weights();
        let taken_up = Model::from_weights(rule, &weights).to_weights();
        for view in &mut weights.views {
            view.diagonals.resize(PATTERNS, [0; LANES]);
            view.parameters.resize(PARAMETERS, 0);
        }
        assert!(taken_up == weights, "{rule}");
    }
}

#[test]
fn a_network_of_an_earlier_version_gains_the_later_layers_and_plays_as_before() {
    for old in [Embedded::Levels, Embedded::Finisher].map(Embedded::weights) {
        let new = Model::from_weights(Rule::Freestyle, &old).to_weights();
        assert!(new.to_bytes().len() > old.to_bytes().len());
        let [old, new] = [old, new].map(|weights| {
            SelfPlay { network: Network::new(&weights).into(), ..self_play(0, 1) }.play(0).unwrap()
        });
        assert_eq!(old, new);
    }
}

#[test]
fn a_stack_learns_from_its_own_positions_alone() {
    for stack in 1..STACKS {
        let mut samples = samples(6);
        samples.retain(|sample| sample.stack == stack);
        let mut model = Model::from_weights(Rule::Freestyle, &Embedded::Finisher.weights());
        for _ in 0..20 {
            model.learn(&samples, 0.003);
        }
        let view = model.to_weights().views.remove(0);
        let has_moved = |place: usize| view.parameters[place] != 0;
        for other in 1..STACKS {
            assert_eq!(additions(other).any(|(_, added)| has_moved(added)), other == stack);
        }
        for mut shared in [DIAGONAL_BIASES, PEAKS.weights(), PRODUCTS.weights()] {
            assert!(shared.any(has_moved));
        }
        assert!(view.diagonals.iter().any(|&added| added != [0; LANES]));
    }
}

#[test]
fn self_play_keeps_to_its_rule() {
    for game in Rule::ALL.iter().flat_map(|&rule| games_under(rule, 3)) {
        let moves: Vec<_> = game.turns.iter().map(|turn| turn.played).collect();
        assert_eq!(Board::from_moves_under(game.rule, game.size, &moves).unwrap().foul(), None);
    }
}

/// The trainer computes afresh in floating point; the engine follows the moves in integers.
#[test]
fn the_trainer_and_the_engine_compute_one_network() {
    for rule in [Rule::Freestyle, Rule::Renju] {
        compare_with_the_engine(rule);
    }
}

fn compare_with_the_engine(rule: Rule) {
    let model = Model::from_weights(rule, &Embedded::of(rule).weights());
    let logit = |value: i32| f64::from(value) / f64::from(ONE);
    let (mut policies, mut apart) = (0, 0);
    for game in games_under(rule, 6) {
        let mut position = AnyPosition::new(&Board::under(rule, game.size));
        let mut windows = LiveWindows::new(game.size);
        let mut evaluator =
            Evaluator::new(Embedded::of(rule).network(), game.size, InstructionSet::best());
        for turn in &game.turns {
            if let Some(label) = turn.label {
                let sample = Sample::new(&position, &windows, 1.0, Some(label.best.into()));
                let has_policy = !sample.candidates.is_empty();
                let losses = model.losses(&[sample]);
                let trained = -losses.mean_value().exp_m1().ln();
                let value = logit(evaluator.evaluate(&position).value);
                assert!(
                    (trained - value).abs() < 0.1 + 0.02 * value.abs(),
                    "{trained} for {value}"
                );

                let moves = moves_to_rank(&position);
                let mut ranked = Vec::new();
                evaluator.rank(&position, moves, &mut ranked);
                if let Some(best) =
                    ranked.iter().find(|r| has_policy && r.point() == label.best.into())
                {
                    let surprise = ranked
                        .iter()
                        .map(|r| logit(r.logit() - best.logit()).exp())
                        .sum::<f64>()
                        .ln();
                    apart += u32::from((losses.mean_policy() - surprise).abs() > 0.2);
                    policies += 1;
                }
            }
            // A detour, to show that the evaluator also follows moves taken back.
            position.make(position.empty_points().first().unwrap());
            evaluator.evaluate(&position);
            position.unmake();
            windows.toggle(turn.played.into(), position.to_move());
            position.make(turn.played.into());
        }
    }
    // Rounding may give a move on the very edge a close-up in one and not in the other.
    assert!(policies > 50 && 25 * apart <= policies, "{apart} of {policies} differ");
}

/// Alpha-beta's margins rest on this: few scores fall further than the spread, however narrow it is.
#[test]
fn the_spreads_foresee_how_far_a_search_moves_the_value() {
    let mut falls = Vec::new();
    for game in games(30) {
        let mut position = AnyPosition::new(&Board::new(game.size));
        let mut evaluator =
            Evaluator::new(Embedded::Freestyle.network(), game.size, InstructionSet::best());
        let mut engine =
            Variant::new(Embedded::Freestyle.network()).engine(game.size, 100, 0).unwrap();
        for turn in &game.turns {
            if turn.label.is_some() {
                let evaluation = evaluator.evaluate(&position);
                // A depth, even one that is never reached, asks for alpha-beta.
                let request = Request::to_analyse(1).to_depth(60).on_this_thread();
                let result = engine.search_with(&request).unwrap().best().score;
                let score = (f64::from(result) / 1000.0).atanh() * f64::from(2 * ONE);
                falls.push((evaluation.fall.score(), f64::from(evaluation.value) - score));
            }
            engine.play(turn.played).unwrap();
            position.make(turn.played.into());
        }
    }
    falls.sort_by_key(|&(spread, _)| spread);
    let (narrow, wide) = falls.split_at(falls.len() / 2);
    let beyond = |falls: &[(i32, f64)], bound: &dyn Fn(i32) -> i32| {
        let count = falls.iter().filter(|&&(spread, fall)| fall > bound(spread).into()).count();
        count as f64 / falls.len() as f64
    };
    for half in [narrow, wide] {
        assert!((0.03..0.3).contains(&beyond(half, &|spread| spread)));
    }
    let median = |_| wide[0].0;
    assert!(beyond(wide, &median) > 3.0 * beyond(narrow, &median));
}

#[test]
fn a_network_loses_nothing_by_being_stored() {
    let (mut model, samples) = (ignorant(), samples(4));
    for _ in 0..20 {
        model.learn(&samples, 0.003);
    }
    let stored = Model::from_weights(Rule::Freestyle, &model.to_weights());
    let [before, after] = [model, stored].map(|it| it.losses(&samples)).map(|losses| {
        [losses.mean_value(), losses.mean_policy()].map(|loss| (loss * 1e9).round() as i64)
    });
    assert_eq!(before, after);
}

#[test]
fn learning_lowers_both_losses() {
    let samples = samples(4);
    let mut model = ignorant();
    let before = model.losses(&samples);
    // The default rate of `gomoku train`.
    for _ in 0..60 {
        model.learn(&samples, 0.003);
    }
    let after = model.losses(&samples);
    assert!(after.mean_value() < before.mean_value() - 0.03, "{before} to {after}");
    assert!(after.mean_policy() < before.mean_policy() - 0.5, "{before} to {after}");
}

#[test]
fn the_policy_prefers_a_rare_move_that_beat_the_value_to_a_usual_one_that_did_not() {
    let size = "9x9".parse().unwrap();
    let (mut position, mut windows) = (AnyPosition::new(&Board::new(size)), LiveWindows::new(size));
    for cell in parse_moves("e5e6f5").unwrap() {
        windows.toggle(cell.into(), position.to_move());
        position.make(cell.into());
    }
    let sample = |(best, searched)| {
        let best = parse_moves(best).unwrap()[0].into();
        Sample { searched, ..Sample::new(&position, &windows, 0.5, Some(best)) }
    };
    let (rare, usual) = (("f6", 0.8), ("g5", 0.5));
    let mut model = ignorant();
    for _ in 0..60 {
        model.learn(&[rare, usual, usual, usual].map(sample), 0.003);
    }
    let [rare, usual] = [rare, usual].map(|it| model.losses(&[sample(it)]).mean_policy());
    assert!(rare + 1.0 < usual, "{rare} and {usual}");
}

#[test]
fn threads_share_a_batch_without_changing_the_step() {
    let samples = samples(14);
    assert!(samples.len() > 128, "three threads must each get a share");
    let [one, three] = [1, 3].map(|threads| {
        let mut model = ignorant();
        let learn = || [(); 4].map(|()| model.learn(&samples, 0.01).mean_policy());
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(learn)
    });
    assert!((one[3] - three[3]).abs() < (one[0] - one[3]) / 100.0, "{one:?} and {three:?}");
}

#[test]
fn a_trained_network_beats_one_that_knows_nothing() {
    let blank = ignorant().to_weights();
    let [good, bad] =
        [Embedded::Freestyle.network(), Network::new(&blank).into()].map(Variant::new);
    let half_points = |variants| -> usize {
        (0..3)
            .map(|pair| {
                GamePairs { rule: Rule::Freestyle, nodes: 200, seed: 1 }
                    .play(variants, pair)
                    .unwrap()
                    .half_points()
            })
            .sum()
    };
    assert!(half_points([&good, &bad]) >= 10 && half_points([&bad, &good]) <= 2);
}
