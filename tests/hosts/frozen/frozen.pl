% A client of the whole first interface. If it stops passing, users' programs have broken too: mend
% the wrapper, not this file.

:- use_module(library(gomoku)).
:- initialization(main, main).

% Fails aloud, naming the goal.
all(Goals) :- maplist(must, Goals).
must(Goal) :- (Goal -> true ; throw(failed(Goal))).

raises(Goal, Expected) :-
    catch((Goal, fail), error(Error, _), true),
    subsumes_term(Expected, Error).

main :- all([global_game, drawn_game, engines]).

global_game :-
    all([ raises(joga(0, 0, _), existence_error(gomoku_game, global)),
          raises(start(20, 5, 0, _), domain_error(board_size, [20, 5])),
          raises(start(5, 5, 2, _), domain_error(gomoku_argument, 2)),
          raises(start(_, 5, 0, _), instantiation_error),
          raises(start(five, 5, 0, _), type_error(integer, five)),
          raises(gomoku_set_option(speed, 1), domain_error(gomoku_argument, [speed, 1])),
          raises(gomoku_set_option(node_limit, -1), _),
          gomoku_set_option(node_limit, 500),
          gomoku_get_option(node_limit, 500),
          start(19, 5, 0, none),
          gomoku_last_move(none),
          raises(joga(4, 18, _), domain_error(board_cell, [4, 18])),
          joga(18, 4, [Row, Col]),
          gomoku_last_move([Row, Col]),
          raises(joga(18, 4, _), permission_error(play, occupied_cell, [18, 4])),
          (catch(joga(18, 4, _), error(_, context(_, Detail)), true), atom(Detail)),
          start(10, 7, 1, Opening),
          gomoku_last_move(Opening),
          gomoku_outcome(playing),
          (gomoku_version(Version), atom(Version))
        ]).

% White moves last on this board, so a game that fills it ends with no reply.
drawn_game :-
    all([ gomoku_create(5, 5, White),
          gomoku_set_option(White, node_limit, 500),
          start(5, 5, 0, none),
          play_out(White),
          gomoku_outcome(draw),
          raises(joga(0, 0, _), permission_error(play, finished_game, global)),
          gomoku_release,
          raises(gomoku_outcome(_), existence_error(gomoku_game, global))
        ]).

play_out(White) :-
    gomoku_play_best(White, [Row, Col]),
    joga(Row, Col, Reply),
    (   Reply = [R, C]
    ->  gomoku_play(White, R, C),
        play_out(White)
    ;   Reply == none
    ).

engines :-
    Four = [[19, 1], [19, 2], [19, 3], [19, 4]],
    Win = analysis{move: [19, 5], line: [[19, 5]], verdict: win, score: 1000,
                   depth: _, nodes: _, millis: _},
    all([ gomoku_create(20, 7, Engine),
          blob(Engine, gomoku_engine),
          raises(gomoku_undo(board), type_error(gomoku_engine, board)),
          gomoku_set_option(Engine, node_limit, 500),
          gomoku_set_option(Engine, seed, 18446744073709551615),
          gomoku_get_option(Engine, seed, 18446744073709551615),
          raises(gomoku_set_position(Engine, [], [], red), domain_error(colour, red)),
          raises(gomoku_set_position(Engine, [1-2], [], white), type_error(board_cell, 1-2)),
          gomoku_set_position(Engine, [[19, 0]], Four, black),
          gomoku_search(Engine, Found),
          Win :< Found,
          gomoku_stop(Engine),
          gomoku_play_best(Engine, [_, Col]),
          Col == 5,
          gomoku_outcome(Engine, black_wins),
          gomoku_undo(Engine),
          gomoku_stone(Engine, 19, 5, none),
          gomoku_stone(Engine, 19, 0, white),
          gomoku_to_move(Engine, black),
          gomoku_restart(Engine, 20, 20),
          (gomoku_diagram(Engine, Diagram), string(Diagram)),
          gomoku_free(Engine),
          raises(gomoku_undo(Engine), existence_error(gomoku_game, Engine))
        ]).
