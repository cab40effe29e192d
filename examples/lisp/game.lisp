;;;; Plays a whole game: the global game is white, and an engine is black.
;;;; Usage: game.lisp ROWS COLS

(asdf:load-system "gomoku")

(defun milliseconds ()
  (multiple-value-bind (seconds microseconds) (sb-ext:get-time-of-day)
    (+ (* 1000 seconds) (floor microseconds 1000))))

(defun play-game (rows cols)
  (gomoku:with-engine (black rows cols)
    (loop for colour = (gomoku:engine-to-move black)
          for started = (milliseconds)
          for move = (gomoku:start rows cols 1)
            then (if (eq colour :white) (apply #'gomoku:joga move) (gomoku:engine-play-best black))
          for taken = (- (milliseconds) started)
          when (eq colour :white)
            do (apply #'gomoku:engine-play black move)
          do (format t "~a~%~(~a~) plays (~{~d~^, ~}) in ~d ms~%"
                     (gomoku:engine-diagram black) colour move taken)
             (finish-output)
          while (eq (gomoku:engine-outcome black) :playing))
    (format t "~(~a~)~%" (substitute #\Space #\- (string (gomoku:engine-outcome black))))))

(apply #'play-game (mapcar #'parse-integer (last sb-ext:*posix-argv* 2)))
