% Stoppers, time limits and signals. The searches have no end of their own, so a lost stop is a hang.

:- use_module(library(gomoku)).
:- use_module(library(plunit)).
:- use_module(library(process)).
:- use_module(library(time)).
:- initialization(main, main).

main :-
    gomoku_set_option(node_limit, 1000000000000),
    set_test_options([silent(true)]),
    run_tests.

endless_engine(Engine) :-
    gomoku_create(19, 10, Engine),
    gomoku_set_option(Engine, node_limit, 1000000000000),
    gomoku_set_position(Engine, [[9, 9]], [[0, 0]], white).

await_busy(Engine) :-
    repeat,
    sleep(0.001),
    catch((gomoku_outcome(Engine, _), fail), error(permission_error(_, busy_game, _), _), true),
    !.

searches_wholly(Engine, Stopper) :-
    gomoku_set_option(Engine, node_limit, 3000),
    gomoku_search_until(Engine, Stopper, Found),
    get_dict(nodes, Found, Nodes),
    Nodes >= 3000.

% The limit could pass before a loaded machine has begun the search, so Goal is tried until it has
% had the effect that Check looks for.
runs_out_of_time(Goal, Check) :-
    repeat,
    catch((call_with_time_limit(0.05, Goal), throw(it_ended)), time_limit_exceeded, true),
    call(Check),
    !.

:- begin_tests(stopping).

test(a_time_limit_ends_a_search_and_no_later_one) :-
    endless_engine(Engine),
    runs_out_of_time(gomoku_search(Engine, _), true),
    runs_out_of_time(gomoku_play_best(Engine, _), gomoku_to_move(Engine, black)),
    gomoku_stopper_create(Stopper),
    searches_wholly(Engine, Stopper).

test(an_interrupted_joga_still_plays, error(permission_error(play, occupied_cell, [Row, Col]))) :-
    start(19, 10, 0, none),
    runs_out_of_time(joga(9, 9, _), gomoku_last_move([Row, Col])),
    joga(Row, Col, _).

test(a_signal_that_raises_nothing_leaves_the_search_running) :-
    endless_engine(Engine),
    thread_self(Me),
    thread_create(gomoku_search(Engine, _), Thread),
    await_busy(Engine),
    thread_signal(Thread, thread_send_message(Me, handled)),
    thread_get_message(handled),
    await_busy(Engine),
    thread_signal(Thread, gomoku_free(Engine)),
    thread_join(Thread).

test(a_signal_ends_a_search_and_spares_its_stopper,
     forall(member(Signal-Status, [throw(enough)-exception(enough), thread_exit(gone)-exited(gone)]))) :-
    endless_engine(Engine),
    gomoku_stopper_create(Stopper),
    thread_create(gomoku_search_until(Engine, Stopper, _), Thread),
    await_busy(Engine),
    thread_signal(Thread, Signal),
    thread_join(Thread, Status),
    searches_wholly(Engine, Stopper).

test(control_c_ends_a_search, error(signal(int, _))) :-
    endless_engine(Engine),
    current_prolog_flag(pid, Process),
    on_signal(int, _, throw),
    thread_create((await_busy(Engine), process_kill(Process, int)), _, [detached(true)]),
    gomoku_search(Engine, _).

test(a_stop_that_races_its_search_ends_that_search_alone) :-
    endless_engine(Engine),
    forall(between(1, 20, Round),
           ( gomoku_stopper_create(Stopper),
             thread_create(gomoku_search_until(Engine, Stopper, _), Thread),
             (Round mod 5 =:= 0 -> await_busy(Engine) ; true),
             gomoku_stopper_stop(Stopper),
             thread_join(Thread)
           )),
    gomoku_stopper_create(Fresh),
    searches_wholly(Engine, Fresh).

test(a_stopped_call_still_plays) :-
    gomoku_stopper_create(Stopper),
    gomoku_stopper_stop(Stopper),
    gomoku_start_until(Stopper, 19, 10, 1, [_, _]),
    gomoku_joga_until(Stopper, 0, 0, Reply),
    gomoku_last_move(Reply),
    endless_engine(Engine),
    gomoku_play_best_until(Engine, Stopper, [Row, Col]),
    gomoku_stone(Engine, Row, Col, white).

test(a_stopper_prints_as_one) :-
    gomoku_stopper_create(Stopper),
    term_string(Stopper, Text),
    string_concat("<gomoku_stopper>(0x", _, Text).

test(only_a_stopper_is_taken_for_one, error(type_error(gomoku_stopper, Engine))) :-
    endless_engine(Engine),
    gomoku_search_until(Engine, Engine, _).

:- end_tests(stopping).
