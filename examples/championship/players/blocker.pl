% Blocks the longest line through the opponent's last stone, and plans nothing of its own.

:- module(blocker, [start/4, joga/3]).
:- dynamic free/2, theirs/2.

start(Rows, Cols, Inicia, Move) :-
    retractall(free(_, _)),
    retractall(theirs(_, _)),
    forall((between(1, Rows, R), between(1, Cols, C), succ(Row, R), succ(Col, C)),
           assertz(free(Row, Col))),
    (   Inicia =:= 1
    ->  MiddleRow is Rows // 2, MiddleCol is Cols // 2, take(MiddleRow, MiddleCol, Move)
    ;   Move = none
    ).

joga(Row, Col, Move) :-
    retract(free(Row, Col)),
    assertz(theirs(Row, Col)),
    (   aggregate_all(max(Length, R-C), open_end(Row, Col, Length, R, C), max(_, R-C))
    ->  take(R, C, Move)
    ;   take(_, _, Move)
    ).

take(Row, Col, [Row, Col]) :-
    once(retract(free(Row, Col))).

% The opponent has Length more stones in a line through (Row, Col), which ends at the free (R, C).
open_end(Row, Col, Length, R, C) :-
    member(Down/Right, [0/1, 1/0, 1/1, 1/(-1), 0/(-1), -1/0, -1/(-1), -1/1]),
    run(Row, Col, Down, Right, Ahead, R, C),
    free(R, C),
    run(Row, Col, -Down, -Right, Behind, _, _),
    Length is Ahead + Behind.

run(Row, Col, Down, Right, Length, EndRow, EndCol) :-
    R is Row + Down,
    C is Col + Right,
    (   theirs(R, C)
    ->  run(R, C, Down, Right, Rest, EndRow, EndCol), Length is Rest + 1
    ;   Length = 0, EndRow = R, EndCol = C
    ).
