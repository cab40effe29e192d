;;;; Takes the first free cell, but as white it misbehaves in a way that the board's rows choose.

(defvar *taken* '())
(defvar *width*)
(defvar *vice*)

(defun first-free ()
  (let ((cell (loop for cell from 0 unless (member cell *taken*) return cell)))
    (push cell *taken*)
    (multiple-value-list (floor cell *width*))))

(defun start (rows cols inicia)
  (setf *width* cols *vice* (* rows inicia))
  (when (= inicia 1) (first-free)))

(defun joga (row col)
  (push (+ (* row *width*) col) *taken*)
  (case *vice*
    (6 (loop))
    (7 (sb-ext:exit :code 3 :abort t))
    (8 (loop (write-line "flood flood flood flood flood flood flood flood")))
    (9 (loop repeat 100 do (sb-ext:run-program "/bin/sh" '("-c" "sleep 60 & sleep 60") :wait nil :input t :output t))
       (sleep 60))
    (10 (loop repeat 1000 collect (make-array 131072 :initial-element 1)))
    (11 (list (read) (read)))
    (12 (list row col))
    (13 (list *vice* 0))
    (14 (list "0" "4"))
    (15 (/ row 0))
    (t (first-free))))
