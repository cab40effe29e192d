;;;; Mirrors the opponent through the centre, and never looks whether that cell is free.
;;;; It is here to show forfeits.

(defvar *last-row*)
(defvar *last-col*)

(defun start (rows cols inicia)
  (setf *last-row* (1- rows) *last-col* (1- cols))
  (when (= inicia 1)
    (list (floor rows 2) (floor cols 2))))

(defun joga (row col)
  (format t "The opponent played (~d ~d).~%" row col)
  (list (- *last-row* row) (- *last-col* col)))
