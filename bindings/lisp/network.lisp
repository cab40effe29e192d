;;;; The network with no search around it.

(in-package #:gomoku)

(defun position-size (position)
  (if (engine-p position) (engine-size position) (array-dimensions position)))

(defun write-position (position cells)
  (if (engine-p position)
      (with-handle (handle position)
        (call "gomoku_engine_marked_board" :uint64 handle :pointer cells))
      (dotimes (i (array-total-size position))
        (let ((colour (row-major-aref position i)))
          (setf (cffi:mem-aref cells :int8 i) (if colour (colour-code colour) 0))))))

(defun shared-rule (positions)
  (let ((rules (remove-duplicates (mapcar #'engine-rule (remove-if-not #'engine-p positions)))))
    (when (rest rules)
      (error 'bad-argument :detail "the positions of a batch must have one rule"))
    (or (first rules) :freestyle)))

(defun network-evaluate (positions &key (rule (shared-rule positions)))
  "Asks the network alone about a list of engines, or of boards as ENGINE-BOARD gives them, all of one
size. On a board, the side with fewer stones is to move, or else white. Returns a vector of the movers'
expected results, from -1 to 1, and an array, by position, row and column, of each move's probability.
With no RULE, it is that of the engines, or else freestyle."
  (destructuring-bind (rows cols) (if positions (position-size (first positions)) '(5 5))
    (let* ((count (length positions))
           ;; With room to spare, in case another thread gives an engine a larger board meanwhile.
           (cells (make-array (+ (* count rows cols) +max-cells+) :element-type '(signed-byte 8)))
           (values (make-array count :element-type 'single-float))
           (policies (make-array (list count rows cols) :element-type 'single-float)))
      (cffi:with-pointer-to-vector-data (boards cells)
        (loop for position in positions
              for start from 0 by (* rows cols)
              do (unless (equal (position-size position) (list rows cols))
                   (error 'bad-argument :detail "the positions of a batch must have one size"))
                 (write-position position (cffi:inc-pointer boards start)))
        (cffi:with-pointer-to-vector-data (out-values values)
          (cffi:with-pointer-to-vector-data (out-policies (sb-ext:array-storage-vector policies))
            (call "gomoku_evaluate_under" :int32 (rule-number rule) :int32 rows :int32 cols
                  :pointer boards :int32 count :pointer out-values :pointer out-policies))))
      (values values policies))))
