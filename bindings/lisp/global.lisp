;;;; The course's two calls, and the one game that they share.

(in-package #:gomoku)

(defun last-move ()
  "The engine's last move in the global game, or NIL before its first."
  (call-for-move "gomoku_last_move"))

(defun start (rows cols inicia &key until)
  "Begins the global game on a board with sides from 5 to 19.
With INICIA 1 the engine is white, and its opening move is returned. With 0 it is black.
UNTIL is a STOPPER that can end the search early."
  (with-stopper-handle (stopper until)
    (call "gomoku_start_until" :uint64 stopper :int32 rows :int32 cols :int32 inicia))
  (and (= inicia 1) (last-move)))

(defun joga (row col &key until)
  "Takes the opponent's move. Returns the reply, or NIL if that move ended the game.
UNTIL is a STOPPER that can end the search early. The best reply so far is played."
  (with-stopper-handle (stopper until)
    (call-for-move "gomoku_joga_until" :uint64 stopper :int32 row :int32 col)))

(defun outcome ()
  "How the global game stands: :PLAYING, :WHITE-WINS, :BLACK-WINS or :DRAW."
  (outcome-keyword (call-for :int32 "gomoku_outcome")))

(defun option (key)
  "An option of the global game, and of those that follow. Set it with SETF.
KEY is :TIME-MS, :RESERVE-MS, :THREADS, :HASH-MB, :SEED, :NODE-LIMIT, :LEVEL, :BOOK, :PONDER or :RULE.
A rule is set as :FREESTYLE, :STANDARD, :RENJU, :CARO or :CARO-SIX, and read as Gomocup's number."
  (call-for :uint64 "gomoku_get_option" :string (option-key key)))

(defun (setf option) (value key)
  (call "gomoku_set_option" :string (option-key key) :uint64 (option-value key value))
  value)

(defun release ()
  "Ends the global game, releases its memory and forgets its options."
  (call "gomoku_release")
  (values))
