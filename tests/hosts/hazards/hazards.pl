% The ways in which SWI-Prolog could be hurt by the library.

:- use_module(library(gomoku)).
:- use_module(library(plunit)).
:- initialization(main, main).

main :-
    gomoku_set_option(node_limit, 2000),
    set_test_options([silent(true)]),
    run_tests.

play :- start(11, 19, 1, _), joga(0, 0, _), joga(10, 18, _).

raises(Goal, Error) :- catch((Goal, fail), error(Error, _), true).

:- begin_tests(hazards).

test(small_stack) :-
    thread_create(play, Thread, [c_stack(262144)]),
    thread_join(Thread).

test(a_bound_reply_loses_no_move, forall(member(Move, [none, [1, 1], [_, 1], [X, X], _-_]))) :-
    start(9, 9, 0, _),
    raises(joga(4, 4, Move), uninstantiation_error(_)),
    joga(4, 4, [_|_]).

test(a_bound_opening_loses_no_game, forall(member(Inicia-Move, [1-none, 1-[2, 2], 0-[_, _]]))) :-
    play,
    raises(start(5, 5, Inicia, Move), uninstantiation_error(_)),
    raises(joga(10, 18, _), permission_error(play, occupied_cell, _)).

test(panic) :-
    play,
    raises(gomoku_set_option(debug_panic, 1), system_error),
    raises(joga(0, 18, _), system_error),
    play.

test(an_endless_list_of_stones, error(representation_error(_))) :-
    gomoku_create(9, 9, Engine),
    Stones = [[0, 0]|Stones],
    gomoku_set_position(Engine, Stones, [], white).

test(an_endless_search_ends, forall(member(End, [gomoku_stop, gomoku_free]))) :-
    gomoku_create(11, 19, Engine),
    gomoku_set_option(Engine, node_limit, 1000000000000),
    gomoku_set_position(Engine, [[9, 9]], [[10, 10]], white),
    thread_create(gomoku_search(Engine, _), Thread),
    once((repeat, sleep(0.001), raises(gomoku_outcome(Engine, _), permission_error(_, busy_game, _)))),
    call(End, Engine),
    thread_join(Thread).

test(the_collector_frees_engines, true(Left < 100)) :-
    set_prolog_gc_thread(false),
    forall(between(1, 500, _), gomoku_create(5, 5, _)),
    garbage_collect,
    garbage_collect_atoms,
    aggregate_all(count, current_blob(_, gomoku_engine), Left).

:- end_tests(hazards).
