;;;; How every call crosses to C, and the conversions that the global game and engines share.

(in-package #:gomoku)

(defun entry-point (name)
  (cffi:foreign-symbol-pointer name :library (load-library)))

(defun text-from (name)
  (values (cffi:foreign-funcall-pointer (entry-point name) () (:string :encoding :utf-8))))

(defmacro call (name &rest types-and-arguments)
  "Calls the C function NAME, and signals its error. Returns false if it had no move to give."
  (let* ((arguments (loop for (type form) on types-and-arguments by #'cddr
                          collect (list type (gensym) form)))
         (entry-point (gensym))
         (status (gensym)))
    `(let (,@(loop for (type variable form) in arguments
                   collect `(,variable (the ,(ecase type
                                               (:int32 '(signed-byte 32))
                                               (:uint64 '(unsigned-byte 64))
                                               (:string 'string)
                                               (:pointer t))
                                            ,form)))
           (,entry-point (entry-point ,name)))
       ;; A timeout or Ctrl-C that unwound the library's frames would leave the game locked for
       ;; good, so it waits for the call to return.
       (let ((,status (sb-sys:without-interrupts
                        (cffi:foreign-funcall-pointer
                         ,entry-point ()
                         ,@(loop for (type variable) in arguments
                                 collect (if (eq type :string) '(:string :encoding :utf-8) type)
                                 collect variable)
                         :int32))))
         (when (minusp ,status)
           (error (condition-type ,status) :detail (text-from "gomoku_last_error")))
         (zerop ,status)))))

(defmacro call-for (type name &rest types-and-arguments)
  "Calls NAME with one more argument, an output of TYPE, and returns its value."
  (let ((output (gensym)))
    `(cffi:with-foreign-object (,output ,type)
       (call ,name ,@types-and-arguments :pointer ,output)
       (cffi:mem-ref ,output ,type))))

(defmacro call-for-move (name &rest types-and-arguments)
  "Calls NAME with two more arguments, for a row and a column, and returns that move or NIL."
  (let ((row (gensym)) (col (gensym)))
    `(cffi:with-foreign-objects ((,row :int32) (,col :int32))
       (and (call ,name ,@types-and-arguments :pointer ,row :pointer ,col)
            (list (cffi:mem-ref ,row :int32) (cffi:mem-ref ,col :int32))))))

(defconstant +max-cells+ 400)
(defconstant +cells-ints+ (1+ (* 2 +max-cells+)) "The numbers of a GomokuCells.")

(defun cells-at (numbers start)
  "Reads the GomokuCells that begins at the index START of foreign NUMBERS."
  (loop for i from (1+ start) by 2
        repeat (cffi:mem-aref numbers :int32 start)
        collect (list (cffi:mem-aref numbers :int32 i) (cffi:mem-aref numbers :int32 (1+ i)))))

(defun option-key (key)
  "The library's name for KEY: :TIME-MS is \"time_ms\"."
  (substitute #\_ #\- (string-downcase key)))

(defun rule-number (rule)
  "Gomocup's number for RULE, which is a keyword, a name or that number."
  (if (integerp rule) rule (call-for :int32 "gomoku_rule_number" :string (string rule))))

(defun option-value (key value)
  (if (string-equal key :rule) (rule-number value) value))

(defun outcome-keyword (code)
  (nth code '(:playing :white-wins :black-wins :draw)))

(defun version ()
  "The library's version, such as \"1.2.3\"."
  (text-from "gomoku_version"))
