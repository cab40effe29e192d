% Takes the first free cell, but as white it misbehaves in a way that the board's rows choose.

:- use_module(library(process)).
:- dynamic taken/1, width/1, vice/1.

first_free([Row, Col]) :-
    width(Width),
    between(0, inf, Cell),
    divmod(Cell, Width, Row, Col),
    \+ taken([Row, Col]),
    !,
    assertz(taken([Row, Col])).

start(Rows, Cols, Inicia, Move) :-
    Vice is Rows * Inicia,
    assertz(width(Cols)),
    assertz(vice(Vice)),
    ( Inicia =:= 1 -> first_free(Move) ; true ).

joga(Row, Col, Move) :-
    assertz(taken([Row, Col])),
    vice(Vice),
    ( Vice > 5 -> misbehave(Vice, [Row, Col], Move) ; first_free(Move) ).

misbehave(6, _, _) :- repeat, fail.
misbehave(7, _, _) :- halt(3).
misbehave(8, _, _) :- repeat, writeln('flood flood flood flood flood flood flood flood'), fail.
misbehave(9, _, _) :-
    forall(between(1, 100, _), process_create(path(sleep), ['60'], [process(_)])),
    sleep(60).
misbehave(10, _, Hoard) :- length(Hoard, 30000000).
misbehave(11, _, [Row, Col]) :- read(Row), read(Col).
misbehave(12, Last, Last).
misbehave(13, _, [13, 0]).
misbehave(14, _, _) :- fail.
misbehave(15, _, [Row, 0]) :- Row is 1 / 0.
