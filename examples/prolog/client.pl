:- use_module(library(gomoku)).
:- initialization(main, main).

main :-
    start(10, 10, 0, none),
    joga(5, 5, [Row, Col]),
    format("black answers (~d, ~d)~n", [Row, Col]).
