;;;; The rule of a game, renju's forbidden points and fouls, and the Swap2 opening.

(in-package #:gomoku)

(defun engine-rule (engine)
  "The rule of the game on the board, as a keyword: its file's, or else the option's when it began."
  (let ((number (with-handle (handle engine) (call-for :int32 "gomoku_engine_rule" :uint64 handle))))
    (values (intern (string-upcase (cffi:foreign-funcall-pointer (entry-point "gomoku_rule_name") ()
                                                                 :int32 number :string))
                    :keyword))))

(defun forbidden ()
  "White's forbidden points in the global game, whoever is to move. Only renju has any."
  (cffi:with-foreign-object (numbers :int32 +cells-ints+)
    (call "gomoku_forbidden" :pointer numbers)
    (cells-at numbers 0)))

(defun engine-forbidden (engine)
  "White's forbidden points, as for FORBIDDEN."
  (call-for-cells "gomoku_engine_forbidden" engine))

(defun foul-keyword (code)
  (nth code '(nil :overline :double-four :double-three)))

(defun foul ()
  "The foul that ended the global game: :OVERLINE, :DOUBLE-FOUR, :DOUBLE-THREE or NIL."
  (foul-keyword (call-for :int32 "gomoku_foul")))

(defun engine-foul (engine)
  "The foul that ended the game, as for FOUL."
  (with-handle (handle engine)
    (foul-keyword (call-for :int32 "gomoku_engine_foul" :uint64 handle))))

(defun engine-foul-at (engine row col)
  "The foul that white's move on a cell would be, or NIL."
  (with-handle (handle engine)
    (foul-keyword (call-for :int32 "gomoku_engine_foul_at" :uint64 handle :int32 row :int32 col))))

(defmacro call-for-decision (name &rest types-and-arguments)
  "Calls NAME with one more argument, for a GomokuDecision, and returns its colour and its moves."
  (let ((numbers (gensym)))
    `(cffi:with-foreign-object (,numbers :int32 (1+ +cells-ints+))
       (call ,name ,@types-and-arguments :pointer ,numbers)
       (values (colour-keyword (cffi:mem-ref ,numbers :int32)) (cells-at ,numbers 1)))))

(defun engine-swap2 (engine &key until)
  "Makes the decision of Swap2 that is due after 0, 3 or 5 moves, and plays its stones. Returns the colour
that it took, or NIL if the opponent chooses, and those stones. The opponent's are ordinary moves.
UNTIL is a STOPPER that can end the search early."
  (collect-dropped-engines)
  (with-handle (handle engine)
    (with-stopper-handle (stopper until)
      (call-for-decision "gomoku_engine_swap2" :uint64 handle :uint64 stopper))))

(defun start-swap2 (rows cols moves &key until)
  "Begins the global game with the MOVES of Swap2 so far, and decides as ENGINE-SWAP2 does.
If the choice is left to the opponent, give JOGA its move if it takes black, or -1 twice if it takes
white. If it places two stones, call this with all five."
  (let ((numbers (coerce (mapcan (lambda (move) (destructuring-bind (row col) move (list row col))) moves)
                         '(simple-array (signed-byte 32) (*)))))
    (cffi:with-pointer-to-vector-data (cells numbers)
      (with-stopper-handle (stopper until)
        (call-for-decision "gomoku_start_swap2" :uint64 stopper :int32 rows :int32 cols
                           :pointer cells :int32 (length moves))))))
