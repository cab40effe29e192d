(defpackage #:gomoku
  (:use #:common-lisp)
  (:documentation "A five-in-a-row engine.
START and JOGA play the one global game; WITH-ENGINE and MAKE-ENGINE give any number of others.
A move is (ROW COL), from 0. A colour is :WHITE or :BLACK, and white moves first. A refused call
signals a GOMOKU-ERROR and changes nothing.")
  (:export
   ;; The global game
   #:start #:joga #:last-move #:outcome #:option #:release
   ;; Engines
   #:engine #:make-engine #:free-engine #:with-engine #:engine-restart #:engine-set-position
   #:engine-play #:engine-play-best #:engine-undo #:engine-search #:engine-stop #:engine-outcome
   #:engine-to-move #:engine-stone #:engine-diagram #:engine-option
   #:analysis #:analysis-move #:analysis-line #:analysis-score #:analysis-verdict #:analysis-depth
   #:analysis-nodes #:analysis-millis #:analysis-lines
   #:variation-move #:variation-moves #:variation-score #:variation-verdict
   ;; Searches in the background
   #:engine-start-search #:engine-watch #:watch-latest #:watch-wait #:watch-stop
   ;; The game as data
   #:engine-size #:engine-board #:engine-moves #:engine-winning-line #:engine-read-game
   #:engine-select-game #:engine-write-game #:engine-note #:engine-review #:network-evaluate
   #:finding-number #:finding-colour #:finding-played #:finding-score-before #:finding-score-after
   #:finding-missed-win #:finding-better #:finding-allowed-win
   ;; Rules and Swap2
   #:forbidden #:foul #:start-swap2 #:engine-rule #:engine-forbidden #:engine-foul #:engine-foul-at
   #:engine-swap2
   ;; Ending a search
   #:stopper #:make-stopper #:stopper-stop
   ;; The library
   #:*library* #:load-library #:version
   ;; Conditions
   #:gomoku-error #:gomoku-error-detail #:library-not-found #:bad-size #:bad-argument #:not-started
   #:off-board #:occupied #:game-over #:bad-handle #:busy #:out-of-memory #:internal-error))
