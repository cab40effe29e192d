% Prints how many milliseconds after its limit call_with_time_limit/2 ended a search of a minute:
% the median and the maximum of 21 tries.

:- use_module(library(gomoku)).
:- use_module(library(time)).
:- initialization(main, main).

lateness(Millis) :-
    start(19, 10, 0, none),
    get_time(Before),
    catch((call_with_time_limit(0.2, joga(9, 9, _)), fail), time_limit_exceeded, true),
    get_time(After),
    Millis is round((After - Before - 0.2) * 1000).

main :-
    gomoku_set_option(time_ms, 60000),
    length(Times, 21),
    maplist(lateness, Times),
    msort(Times, Sorted),
    nth0(10, Sorted, Median),
    last(Sorted, Maximum),
    format("~d ~d~n", [Median, Maximum]).
