;;;; Any number of independent games.

(in-package #:gomoku)

(defconstant +diagram-bytes+ 2048)

(defstruct (engine (:constructor wrap-handle (handle)) (:copier nil))
  "An independent game. While it searches, other threads may only stop it or free it."
  (handle 0 :type (unsigned-byte 64) :read-only t))

(defmacro with-handle ((handle engine) &body body)
  "Keeps ENGINE from its finalizer while BODY uses its handle."
  `(sb-sys:with-pinned-objects (,engine)
     (let ((,handle (engine-handle ,engine)))
       ,@body)))

(defun free-handle (handle)
  (handler-case (call "gomoku_engine_free" :uint64 handle)
    (bad-handle () nil)))

(defun free-engine (engine)
  "Frees ENGINE, after stopping a running search. Freeing it again does nothing."
  (sb-ext:cancel-finalization engine)
  (free-handle (engine-handle engine))
  (values))

(defun engine-option (engine key)
  "One of ENGINE's options, with the keys of OPTION and :BLACK-FIRST. Set it with SETF."
  (with-handle (handle engine)
    (call-for :uint64 "gomoku_engine_get_option" :uint64 handle :string (option-key key))))

(defun (setf engine-option) (value engine key)
  (with-handle (handle engine)
    (call "gomoku_engine_set_option" :uint64 handle :string (option-key key)
          :uint64 (option-value key value)))
  value)

(defun collect-dropped-engines ()
  "The collector cannot see the engines' tables, so the library says when it should run."
  (when (plusp (cffi:foreign-funcall-pointer (entry-point "gomoku_collection_due") () :int32))
    (sb-ext:gc :full t)))

(defun make-engine (rows cols &rest options)
  "An engine with an empty board, whose sides are from 5 to 20. OPTIONS are keys and their values.
The garbage collector frees it, unless FREE-ENGINE does so first."
  (collect-dropped-engines)
  (let* ((handle (call-for :uint64 "gomoku_engine_create" :int32 rows :int32 cols))
         (engine (wrap-handle handle)))
    (sb-ext:finalize engine (lambda () (free-handle handle)) :dont-save t)
    (loop for (key value) on options by #'cddr
          do (setf (engine-option engine key) value))
    engine))

(defmacro with-engine ((variable rows cols &rest options) &body body)
  "Runs BODY with VARIABLE bound to a new engine, and then frees it."
  (let ((engine (gensym)))
    `(let ((,engine (make-engine ,rows ,cols ,@options)))
       (unwind-protect (let ((,variable ,engine)) ,@body)
         (free-engine ,engine)))))

(defun colour-code (colour)
  (ecase colour (:white 1) (:black 2)))

(defun colour-keyword (code)
  (nth code '(nil :white :black)))

(defun engine-restart (engine rows cols)
  "Begins a new game on an empty board, with the same options."
  (with-handle (handle engine)
    (call "gomoku_engine_restart" :uint64 handle :int32 rows :int32 cols))
  (values))

(defun engine-set-position (engine white black to-move)
  "Replaces the position. WHITE and BLACK are lists of (ROW COL), which cannot be undone."
  (flet ((stones (cells colour)
           (mapcan (lambda (cell)
                     (destructuring-bind (row col) cell (list row col (colour-code colour))))
                   cells)))
    (let ((numbers (coerce (nconc (stones white :white) (stones black :black))
                           '(simple-array (signed-byte 32) (*)))))
      (cffi:with-pointer-to-vector-data (stones numbers)
        (with-handle (handle engine)
          (call "gomoku_engine_set_position" :uint64 handle :pointer stones
                :int32 (/ (length numbers) 3) :int32 (colour-code to-move))))))
  (values))

(defun engine-play (engine row col)
  "Plays a move for the side to move. One on a forbidden point is played, and loses."
  (with-handle (handle engine)
    (call "gomoku_engine_play" :uint64 handle :int32 row :int32 col))
  (values))

(defun engine-play-best (engine &key until)
  "Finds a move for the side to move, plays it, and returns it. A forced move comes at once.
UNTIL is a STOPPER that can end the search early. The best move so far is played."
  (collect-dropped-engines)
  (with-handle (handle engine)
    (with-stopper-handle (stopper until)
      (call-for-move "gomoku_engine_play_best_until" :uint64 handle :uint64 stopper))))

(defun engine-undo (engine)
  "Takes back the last move."
  (with-handle (handle engine)
    (call "gomoku_engine_undo" :uint64 handle))
  (values))

(defun engine-stop (engine)
  "Makes a search on another thread return its best move so far. With none, does nothing, so it
misses a search that is just about to begin. A STOPPER does not."
  (with-handle (handle engine)
    (call "gomoku_engine_stop" :uint64 handle))
  (values))

(defun engine-outcome (engine)
  "How the game stands, as for OUTCOME."
  (with-handle (handle engine)
    (outcome-keyword (call-for :int32 "gomoku_engine_outcome" :uint64 handle))))

(defun engine-to-move (engine)
  "The colour to move."
  (with-handle (handle engine)
    (colour-keyword (call-for :int32 "gomoku_engine_to_move" :uint64 handle))))

(defun engine-stone (engine row col)
  "The colour of the stone on a cell, or NIL."
  (with-handle (handle engine)
    (colour-keyword (call-for :int32 "gomoku_engine_stone" :uint64 handle :int32 row :int32 col))))

(defun engine-diagram (engine)
  "The board and its forbidden points as lines of text, for people to read."
  (cffi:with-foreign-pointer (text +diagram-bytes+)
    (with-handle (handle engine)
      (call "gomoku_engine_diagram" :uint64 handle :pointer text :int32 +diagram-bytes+))
    (values (cffi:foreign-string-to-lisp text :encoding :utf-8))))
