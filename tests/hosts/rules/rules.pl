% The rules, forbidden points, fouls and Swap2.

:- use_module(library(gomoku)).
:- use_module(library(plunit)).
:- initialization(main, main).

main :- run_tests.

engine_under(Rule, Engine) :-
    gomoku_create(15, 15, Engine),
    gomoku_set_option(Engine, node_limit, 300),
    gomoku_set_option(Engine, rule, Rule).

:- begin_tests(rules).

test(names, forall(member(Given-Rule, [standard-standard, 9-caro, caro_six-caro_six, "caro-six"-caro_six]))) :-
    engine_under(Given, Engine),
    gomoku_rule(Engine, Rule).

test(unknown_rule, error(domain_error(gomoku_argument, pente))) :-
    engine_under(pente, _).

test(foul) :-
    engine_under(renju, Engine),
    gomoku_read_game(Engine, "1. f8 a1 2. g8 o1 3. h6 a15 4. h7 o15", 1),
    gomoku_forbidden(Engine, [[7, 7]]),
    gomoku_foul_at(Engine, 7, 7, double_three),
    gomoku_foul(Engine, none),
    gomoku_diagram(Engine, Diagram),
    once(sub_string(Diagram, _, _, _, "O O *")),
    gomoku_play(Engine, 7, 7),
    gomoku_outcome(Engine, black_wins),
    gomoku_foul(Engine, double_three),
    gomoku_evaluate([Engine], [prediction{value:1.0, policy:_}]),
    gomoku_evaluate(freestyle, [Engine], [prediction{value:Value, policy:_}]),
    Value < 0.

test(two_rules_in_a_batch, error(domain_error(positions_of_one_rule, [caro, renju]))) :-
    maplist(engine_under, [renju, caro], Engines),
    gomoku_evaluate(Engines, _).

test(swap2) :-
    engine_under(standard, Engine),
    catch((gomoku_swap2(Engine, decision(white, _)), fail), error(uninstantiation_error(_), _), true),
    gomoku_swap2(Engine, Decision),
    Decision = decision(none, [A, B, C]),
    gomoku_moves(Engine, [A, B, C]).

test(global_swap2) :-
    gomoku_set_option(node_limit, 300),
    gomoku_set_option(rule, renju),
    gomoku_get_option(rule, 4),
    gomoku_start_swap2(15, 15, [], Opening),
    Opening = decision(none, [_, _, _]),
    joga(-1, -1, [_, _]),
    gomoku_forbidden([]),
    gomoku_foul(none),
    gomoku_start_swap2(15, 15, [[7, 7], [7, 8], [2, 2], [9, 9], [12, 3]], Choice),
    memberchk(Choice, [decision(white, []), decision(black, [_])]).

test(no_stage, error(domain_error(gomoku_argument, [[7, 7]]))) :-
    gomoku_start_swap2(15, 15, [[7, 7]], _).

:- end_tests(rules).
