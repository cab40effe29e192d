:- module(gomoku,
          [ start/4,                    % +Rows, +Cols, +Inicia, -Move
            joga/3,                     % +Row, +Col, -Move
            gomoku_last_move/1,         % -Move
            gomoku_outcome/1,           % -Outcome
            gomoku_set_option/2,        % +Key, +Value
            gomoku_get_option/2,        % +Key, -Value
            gomoku_release/0,
            gomoku_version/1,           % -Version

            gomoku_create/3,            % +Rows, +Cols, -Engine
            gomoku_free/1,              % +Engine
            gomoku_restart/3,           % +Engine, +Rows, +Cols
            gomoku_set_position/4,      % +Engine, +White, +Black, +ToMove
            gomoku_play/3,              % +Engine, +Row, +Col
            gomoku_play_best/2,         % +Engine, -Move
            gomoku_undo/1,              % +Engine
            gomoku_search/2,            % +Engine, -Analysis
            gomoku_stop/1,              % +Engine
            gomoku_outcome/2,           % +Engine, -Outcome
            gomoku_to_move/2,           % +Engine, -Colour
            gomoku_stone/4,             % +Engine, +Row, +Col, -Colour
            gomoku_diagram/2,           % +Engine, -String
            gomoku_set_option/3,        % +Engine, +Key, +Value
            gomoku_get_option/3,        % +Engine, +Key, -Value

            gomoku_stopper_create/1,    % -Stopper
            gomoku_stopper_stop/1,      % +Stopper
            gomoku_start_until/5,       % +Stopper, +Rows, +Cols, +Inicia, -Move
            gomoku_joga_until/4,        % +Stopper, +Row, +Col, -Move
            gomoku_play_best_until/3,   % +Engine, +Stopper, -Move
            gomoku_search_until/3,      % +Engine, +Stopper, -Analysis

            gomoku_search_lines/3,      % +Engine, +Count, -Analysis
            gomoku_start_search/3,      % +Engine, +Options, -Watch
            gomoku_watch_latest/2,      % +Watch, -Analysis
            gomoku_watch_ended/2,       % +Watch, +Seconds
            gomoku_watch_result/2,      % +Watch, -Analysis
            gomoku_watch_stop/1,        % +Watch

            gomoku_size/3,              % +Engine, -Rows, -Cols
            gomoku_board/2,             % +Engine, -Board
            gomoku_moves/2,             % +Engine, -Moves
            gomoku_winning_line/2,      % +Engine, -Cells
            gomoku_read_game/3,         % +Engine, +Bytes, -Games
            gomoku_read_game/5,         % +Engine, +Bytes, +Rows, +Cols, -Games
            gomoku_select_game/2,       % +Engine, +Index
            gomoku_write_game/3,        % +Engine, +Format, -Bytes
            gomoku_get_note/3,          % +Engine, +Key, -Text
            gomoku_set_note/3,          % +Engine, +Key, +Text
            gomoku_review/3,            % +Engine, :Options, -Review
            gomoku_evaluate/2,          % +Positions, -Predictions
            gomoku_evaluate/3,          % +Rule, +Positions, -Predictions

            gomoku_rule/2,              % +Engine, -Rule
            gomoku_forbidden/1,         % -Cells
            gomoku_forbidden/2,         % +Engine, -Cells
            gomoku_foul/1,              % -Foul
            gomoku_foul/2,              % +Engine, -Foul
            gomoku_foul_at/4,           % +Engine, +Row, +Col, -Foul
            gomoku_swap2/2,             % +Engine, -Decision
            gomoku_swap2_until/3,       % +Engine, +Stopper, -Decision
            gomoku_start_swap2/4,       % +Rows, +Cols, +Moves, -Decision
            gomoku_start_swap2_until/5  % +Stopper, +Rows, +Cols, +Moves, -Decision
          ]).

/** <module> A five-in-a-row engine

start/4 and joga/3 play the one global game. gomoku_create/3 makes any number of others, as blobs
that are freed by gomoku_free/1 or by the garbage collector.

A move is `[Row, Col]`, from 0, or `none`. A colour is `white` or `black`; white moves first. An
outcome is `playing`, `white_wins`, `black_wins` or `draw`. An option's key is `time_ms`,
`reserve_ms`, `threads`, `hash_mb`, `seed`, `node_limit`, `level`, `book`, `ponder`, `rule` or, for an
engine, `black_first`. A rule is `freestyle`, `standard`, `renju`, `caro` or `caro_six`; its option is
set by that name or by Gomocup's number, and read as the number.

Backtracking takes no move back. A refused call raises an ISO error, with the library's detail in
its context, and changes nothing.

An exception from call_with_time_limit/2, thread_signal/2 or Ctrl-C ends a search at once. A call
that plays still plays its best move so far: after joga/3, gomoku_last_move/1 gives it.
*/

:- autoload(library(apply), [convlist/3, maplist/2, maplist/3, maplist/4]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [append/2, append/3, nth0/3, same_length/2]).
:- autoload(library(option), [option/2, option/3]).

:- meta_predicate gomoku_review(+, :, -).

:- multifile user:file_search_path/2.

% The module finds its foreign library even when its folder is not attached as a pack.
user:file_search_path(foreign, Folder) :-
    module_property(gomoku, file(Module)),
    file_directory_name(Module, Here),
    current_prolog_flag(arch, Architecture),
    atomic_list_concat([Here, '..', lib, Architecture], /, Folder).

:- use_foreign_library(foreign(gomoku4pl)).

%!  start(+Rows, +Cols, +Inicia, -Move) is det.
%
%   Begins the global game on a board with sides from 5 to 19. With Inicia 1 the engine is white
%   and Move is its opening. With 0 it is black and Move is `none`.

%!  joga(+Row, +Col, -Move) is semidet.
%
%   Takes the opponent's move. Move is the reply, or `none` if that move ended the game. Move must
%   be able to take any reply, as a variable or `[R, C]` is; otherwise nothing is played, and an
%   `uninstantiation_error` is raised. With `[R, C]`, the call fails if there is no reply.

%!  gomoku_last_move(-Move) is det.
%
%   Move is the engine's last in the global game, or `none` before its first.

%!  gomoku_release is det.
%
%   Ends the global game, releases its memory and forgets its options.

%!  gomoku_create(+Rows, +Cols, -Engine) is det.
%
%   Creates an engine with an empty board, whose sides are from 5 to 20. While it searches, other
%   threads may only stop it or free it.

%!  gomoku_set_position(+Engine, +White, +Black, +ToMove) is det.
%
%   Replaces the position. White and Black are lists of `[Row, Col]`, which cannot be undone.

%!  gomoku_play_best(+Engine, -Move) is det.
%
%   Finds a move for the side to move, and plays it. Move is checked as in joga/3.

%!  gomoku_search(+Engine, -Analysis) is det.
%
%   Analyses the position without playing. Analysis is a dict with `move`, `line`, `score` (the
%   mover's expected result, from -1000 to 1000), `verdict` (`win`, `loss`, `draw` or `unknown`),
%   `depth`, `nodes` and `millis`.

%!  gomoku_stop(+Engine) is det.
%
%   Makes a search on another thread return its best move so far. It misses a search that is just
%   about to begin; a stopper does not.

%!  gomoku_stopper_create(-Stopper) is det.
%
%   Stopper is a blob for the predicates whose names end in `_until`, which are otherwise as those
%   without that ending. Any number of calls may share one.

%!  gomoku_stopper_stop(+Stopper) is det.
%
%   Makes every call that is given Stopper succeed with its best move so far. A stopper stays
%   stopped, so a call that has yet to begin ends at once too.

%!  gomoku_stone(+Engine, +Row, +Col, -Colour) is det.
%
%   Colour is that of the stone on the cell, or `none`.

%!  gomoku_rule(+Engine, -Rule) is det.
%
%   Rule is that of the game on the board: its file's, or else the option's when it began.

%!  gomoku_forbidden(-Cells) is det.
%!  gomoku_forbidden(+Engine, -Cells) is det.
%
%   Cells are white's forbidden points, whoever is to move. Only renju has any. A move on one is
%   played, and loses.

%!  gomoku_foul(-Foul) is det.
%!  gomoku_foul(+Engine, -Foul) is det.
%!  gomoku_foul_at(+Engine, +Row, +Col, -Foul) is det.
%
%   The foul that ended the game; and the one that white's move on a cell would be. Foul is
%   `overline`, `double_four`, `double_three` or `none`.

%!  gomoku_swap2(+Engine, -Decision) is det.
%
%   Makes the decision of Swap2 that is due after 0, 3 or 5 moves, and plays its stones. Decision must
%   be a variable, and becomes decision(Colour, Moves). Colour is the one that the engine took, or
%   `none` if the opponent chooses. The opponent's stones are ordinary moves.

%!  gomoku_start_swap2(+Rows, +Cols, +Moves, -Decision) is det.
%
%   Begins the global game with the Moves of Swap2 so far, and decides as gomoku_swap2/2 does. If the
%   choice is left to the opponent, give joga/3 its move if it takes black, or -1 twice if it takes
%   white. If it places two stones, call this with all five.

%!  gomoku_search_lines(+Engine, +Count, -Analysis) is det.
%
%   As gomoku_search/2, for the best Count moves. Analysis also has `lines`, best first: dicts with
%   `move`, `moves`, `score` and `verdict`.

gomoku_search_lines(Engine, Count, Analysis) :-
    setup_call_cleanup(gomoku_start_search(Engine, [lines(Count)], Watch),
                       gomoku_watch_result(Watch, Analysis),
                       gomoku_watch_stop(Watch)).

%!  gomoku_start_search(+Engine, +Options, -Watch) is det.
%
%   Begins a search in the background. Options are lines(Count), and endless(true) to run at full
%   strength until it is stopped or has no more to learn. A call that changes Engine, searches it or
%   frees it first ends this search. So does the collector, once Watch is dropped.

% The term keeps the engine from the collector.
gomoku_start_search(Engine, Options, watch(Blob, Lines, Engine)) :-
    option(lines(Lines), Options, 1),
    option(endless(Endless), Options, false),
    must_be(boolean, Endless),
    once(nth0(Flag, [false, true], Endless)),
    watch_start(Engine, Lines, Flag, Blob).

%!  gomoku_watch_latest(+Watch, -Analysis) is semidet.
%
%   Analysis has the lines of the last depth finished, with the nodes and the time until now. It
%   fails before the first depth.

gomoku_watch_latest(watch(Blob, Room, _), Analysis) :-
    watch_read(Blob, Room, Best, Terms),
    line_dicts(Terms, Lines),
    put_dict(lines, Best, Lines, Analysis).

% Not maplist/3, whose first call takes tens of milliseconds to load it.
line_dicts([], []).
line_dicts([line([Move|Rest], Score, Verdict)|Terms],
           [line{move:Move, moves:[Move|Rest], score:Score, verdict:Verdict}|Lines]) :-
    line_dicts(Terms, Lines).

%!  gomoku_watch_ended(+Watch, +Seconds) is semidet.
%
%   Waits for at most Seconds, and succeeds if the search has ended.

gomoku_watch_ended(watch(Blob, _, _), Seconds) :-
    get_time(Now),
    Deadline is Now + Seconds,
    ends_by(Blob, Deadline).

% Each wait is short, so that signals are handled between them.
ends_by(Blob, Deadline) :-
    get_time(Now),
    Millis is ceiling(max(0, min(4, 1000 * (Deadline - Now)))),
    (   watch_wait(Blob, Millis)
    ->  true
    ;   Millis > 0,
        ends_by(Blob, Deadline)
    ).

%!  gomoku_watch_result(+Watch, -Analysis) is det.
%
%   Waits for the search to end.

gomoku_watch_result(Watch, Analysis) :-
    gomoku_watch_ended(Watch, 1.0e100),
    gomoku_watch_latest(Watch, Analysis).

%!  gomoku_watch_stop(+Watch) is det.
%
%   Makes the search end with its best moves so far, and does not wait for that.

gomoku_watch_stop(watch(Blob, _, _)) :-
    watch_stop(Blob).

%!  gomoku_size(+Engine, -Rows, -Cols) is det.

gomoku_size(Engine, Rows, Cols) :-
    board_codes(Engine, Rows, Cols, _).

%!  gomoku_board(+Engine, -Board) is det.
%
%   Board is a list of rows, each a list of `white`, `black` and `none`.

gomoku_board(Engine, Board) :-
    board_codes(Engine, _, Cols, Codes),
    maplist(colour_code, Colours, Codes),
    groups(Colours, Cols, Board).

colour_code(Colour, Code) :-
    (   nth0(Code, [none, white, black], Colour)
    ->  true
    ;   domain_error(colour, Colour)
    ).

groups([], _, Groups) :-
    !,
    Groups = [].
groups(Items, Length, [Group|Groups]) :-
    length(Group, Length),
    append(Group, Rest, Items),
    groups(Rest, Length, Groups).

%!  gomoku_moves(+Engine, -Moves) is det.
%!  gomoku_winning_line(+Engine, -Cells) is det.
%
%   The moves played, without the stones set up; and the stones that won the game, or `[]`.

%!  gomoku_read_game(+Engine, +Bytes, -Games) is det.
%!  gomoku_read_game(+Engine, +Bytes, +Rows, +Cols, -Games) is det.
%
%   Reads psq, rec, SGF, PlayOK, RenLib, RenjuNet or moves such as "1. h8 i9", and puts the first of
%   its Games on the board. Bytes is a string or a list of codes below 256, as read with
%   `encoding(octet)`. Rows and Cols are for a file that states no size, and the option `rule` for one
%   that states no rule.

gomoku_read_game(Engine, Bytes, Games) :-
    gomoku_read_game(Engine, Bytes, 0, 0, Games).

%!  gomoku_select_game(+Engine, +Index) is det.
%
%   Puts another game of that file on the board. They count from 0.

%!  gomoku_write_game(+Engine, +Format, -Bytes) is det.
%
%   Bytes is a string of the file's bytes, in the Format `sgf`, `psq`, `pos` or `rec`.

%!  gomoku_get_note(+Engine, +Key, -Text) is det.
%!  gomoku_set_note(+Engine, +Key, +Text) is det.
%
%   Key is `white`, `black`, `title`, `comment`, `ruling` or, to read, `warnings`.

%!  gomoku_review(+Engine, :Options, -Review) is semidet.
%
%   Finds what went wrong in the game. Review is a dict with `scores`, white's before the first move
%   and after each, and `findings`: dicts with `number`, `colour`, `played`, `score_before`,
%   `score_after`, `missed_win`, `better` and `allowed_win`. Options are progress(Goal), which is
%   called with the share that is done, and until(Stopper). It fails if Goal does, or if it is stopped.

gomoku_review(Engine, Module:Options, review{scores:Scores, findings:Findings}) :-
    option(progress(Goal), Options, number),
    (   option(until(Stopper), Options)
    ->  true
    ;   gomoku_stopper_create(Stopper)
    ),
    setup_call_cleanup(review_create(Engine, Review),
                       ( review_steps(Review, Stopper, Module:Goal),
                         review_scores(Review, Scores),
                         findings(Review, 0, Findings)
                       ),
                       review_free(Review)).

review_steps(Review, Stopper, Goal) :-
    review_step(Review, Stopper, Done),
    Share is Done / 1000.0,
    once(call(Goal, Share)),
    (   Done =:= 1000
    ->  true
    ;   review_steps(Review, Stopper, Goal)
    ).

findings(Review, Index, Findings) :-
    (   review_finding(Review, Index, Fields)
    ->  Fields = [Number, Colour, Played, Before, After, Missed, Better, Allowed],
        Findings = [ finding{number:Number, colour:Colour, played:Played, score_before:Before,
                             score_after:After, missed_win:Missed, better:Better, allowed_win:Allowed}
                   | Rest
                   ],
        Next is Index + 1,
        findings(Review, Next, Rest)
    ;   Findings = []
    ).

%!  gomoku_evaluate(+Positions, -Predictions) is det.
%!  gomoku_evaluate(+Rule, +Positions, -Predictions) is det.
%
%   Asks the network alone. Positions are engines, or boards as gomoku_board/2 gives them, all of one
%   size. On a board, the side with fewer stones is to move, or else white. Each prediction is a dict
%   with `value`, from -1 to 1 for the mover, and `policy`, the rows of each cell's probability.
%   With no Rule, it is that of the engines, or else freestyle.

gomoku_evaluate(Positions, Predictions) :-
    must_be(list, Positions),
    convlist(engine_rule, Positions, Listed),
    sort(Listed, Rules),
    (   Rules == []
    ->  Rule = freestyle
    ;   Rules = [Rule]
    ->  true
    ;   domain_error(positions_of_one_rule, Rules)
    ),
    gomoku_evaluate(Rule, Positions, Predictions).

engine_rule(Engine, Rule) :-
    blob(Engine, gomoku_engine),
    gomoku_rule(Engine, Rule).

gomoku_evaluate(Rule, Positions, Predictions) :-
    must_be(list, Positions),
    maplist(position_codes, Positions, Sizes, Boards),
    (   Sizes == []
    ->  Predictions = []
    ;   maplist(=(Rows-Cols), Sizes)
    ->  append(Boards, Codes),
        evaluate_codes(Rule, Rows, Cols, Codes, Values, Probabilities),
        groups(Probabilities, Cols, PolicyRows),
        groups(PolicyRows, Rows, Policies),
        maplist(prediction_dict, Values, Policies, Predictions)
    ;   domain_error(positions_of_one_size, Sizes)
    ).

prediction_dict(Value, Policy, prediction{value:Value, policy:Policy}).

position_codes(Engine, Rows-Cols, Codes) :-
    blob(Engine, gomoku_engine),
    !,
    gomoku_size(Engine, Rows, Cols),
    marked_codes(Engine, Padded),
    Area is Rows * Cols,
    length(Codes, Area),
    append(Codes, _, Padded).
position_codes(Board, Rows-Cols, Codes) :-
    must_be(list(list(atom)), Board),
    (   Board = [First|_],
        maplist(same_length(First), Board)
    ->  length(Board, Rows),
        length(First, Cols),
        append(Board, Colours),
        maplist(colour_code, Colours, Codes)
    ;   domain_error(board, Board)
    ).
