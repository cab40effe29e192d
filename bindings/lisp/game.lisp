;;;; An engine's game as data, and as the bytes of a file.

(in-package #:gomoku)

(defun engine-board (engine)
  "The whole board, as an array of rows and columns that holds :WHITE, :BLACK and NIL."
  (cffi:with-foreign-objects ((rows :int32) (cols :int32) (cells :int8 +max-cells+))
    (with-handle (handle engine)
      (call "gomoku_engine_board" :uint64 handle :pointer rows :pointer cols :pointer cells))
    (let ((board (make-array (list (cffi:mem-ref rows :int32) (cffi:mem-ref cols :int32)))))
      (dotimes (i (array-total-size board) board)
        (setf (row-major-aref board i) (colour-keyword (cffi:mem-aref cells :int8 i)))))))

(defun engine-size (engine)
  "The board's (ROWS COLS)."
  (array-dimensions (engine-board engine)))

(defun call-for-cells (name engine)
  (cffi:with-foreign-object (numbers :int32 +cells-ints+)
    (with-handle (handle engine)
      (call name :uint64 handle :pointer numbers))
    (cells-at numbers 0)))

(defun engine-moves (engine)
  "The moves played, in order, without the stones that were set up."
  (call-for-cells "gomoku_engine_moves" engine))

(defun engine-winning-line (engine)
  "The stones that won the game, from one end of their line to the other, or NIL."
  (call-for-cells "gomoku_engine_winning_line" engine))

(defun engine-read-game (engine file &key (rows 0) (cols 0))
  "Reads psq, rec, SGF, PlayOK, RenLib, RenjuNet or moves such as \"1. h8 i9\", puts the first game on
the board, and returns the number of games. FILE is a vector of octets, or a string. ROWS and COLS are
for a file that states no size, and the option :RULE for one that states no rule."
  (let ((octets (if (stringp file)
                    (sb-ext:string-to-octets file :external-format :utf-8)
                    (coerce file '(simple-array (unsigned-byte 8) (*))))))
    (cffi:with-pointer-to-vector-data (bytes octets)
      (with-handle (handle engine)
        (call-for :int32 "gomoku_engine_read_game" :uint64 handle :pointer bytes
                  :int32 (length octets) :int32 rows :int32 cols)))))

(defun engine-select-game (engine index)
  "Puts another game of the file that was read on the board. They count from 0."
  (with-handle (handle engine)
    (call "gomoku_engine_select_game" :uint64 handle :int32 index))
  (values))

(defun call-for-octets (name engine key)
  "The text that the C function NAME writes, once it has room."
  (loop for room = 0 then (1+ length)
        for octets = (make-array room :element-type '(unsigned-byte 8))
        for length = (cffi:with-pointer-to-vector-data (text octets)
                       (with-handle (handle engine)
                         (call-for :int32 name :uint64 handle :string (option-key key)
                                   :pointer text :int32 room)))
        when (< length room) return (subseq octets 0 length)))

(defun engine-write-game (engine format)
  "The game with its notes, as the octets of a file in FORMAT: :SGF, :PSQ, :POS or :REC."
  (call-for-octets "gomoku_engine_write_game" engine format))

(defun engine-note (engine key)
  "One of the game's notes, as a string. Set it with SETF.
KEY is :WHITE, :BLACK, :TITLE, :COMMENT, :RULING or, to read, :WARNINGS."
  (sb-ext:octets-to-string (call-for-octets "gomoku_engine_get_note" engine key) :external-format :utf-8))

(defun (setf engine-note) (text engine key)
  (with-handle (handle engine)
    (call "gomoku_engine_set_note" :uint64 handle :string (option-key key) :string text))
  text)
