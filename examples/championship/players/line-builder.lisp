;;;; Plays where its own line, or the opponent's, would grow longest.

(defpackage #:line-builder
  (:use #:common-lisp)
  (:export #:start #:joga))

(in-package #:line-builder)

(defvar *rows*)
(defvar *cols*)
(defvar *stones*)

(defun reach (owner row col down right)
  (loop for steps from 1
        while (eq (gethash (list (+ row (* steps down)) (+ col (* steps right))) *stones*) owner)
        count t))

(defun promise (owner row col)
  (loop for (down right) in '((0 1) (1 0) (1 1) (1 -1))
        sum (expt 6 (+ (reach owner row col down right) (reach owner row col (- down) (- right))))))

(defun worth (cell)
  (destructuring-bind (row col) cell
    (- (+ (* 30 (promise :mine row col)) (* 20 (promise :theirs row col)))
       (abs (- row (floor *rows* 2)))
       (abs (- col (floor *cols* 2))))))

(defun make-move ()
  (let* ((free (loop for index below (* *rows* *cols*)
                     for cell = (multiple-value-list (floor index *cols*))
                     unless (gethash cell *stones*) collect (cons (worth cell) cell)))
         (best (cdr (first (stable-sort free #'> :key #'car)))))
    (setf (gethash best *stones*) :mine)
    best))

(defun start (rows cols inicia)
  (setf *rows* rows *cols* cols *stones* (make-hash-table :test #'equal))
  (when (= inicia 1)
    (make-move)))

(defun joga (row col)
  (setf (gethash (list row col) *stones*) :theirs)
  (make-move))
