% Plays a whole game: the global game is white, and an engine is black. Usage: game.pl ROWS COLS

:- use_module(library(gomoku)).
:- initialization(main, main).

main(Arguments) :-
    maplist(atom_number, Arguments, [Rows, Cols]),
    setup_call_cleanup(gomoku_create(Rows, Cols, Black),
                       play(Black, white, start(Rows, Cols, 1)),
                       gomoku_free(Black)).

% call(Think, Move) gives Colour's next move.
play(Black, Colour, Think) :-
    get_time(Started),
    call(Think, [Row, Col]),
    get_time(Now),
    Taken is floor((Now - Started) * 1000),
    (   Colour == white
    ->  gomoku_play(Black, Row, Col)
    ;   true
    ),
    gomoku_diagram(Black, Diagram),
    format("~w~n~w plays (~d, ~d) in ~d ms~n", [Diagram, Colour, Row, Col, Taken]),
    flush_output,
    gomoku_outcome(Black, Outcome),
    continue(Outcome, Black, Colour, [Row, Col]).

continue(playing, Black, white, _) :- !, play(Black, black, gomoku_play_best(Black)).
continue(playing, Black, black, [Row, Col]) :- play(Black, white, joga(Row, Col)).
continue(white_wins, _, _, _) :- writeln('white wins').
continue(black_wins, _, _, _) :- writeln('black wins').
continue(draw, _, _, _) :- writeln(draw).
