;;;; Usage: sbcl --script read.lisp FILE REPEATS
;;;; For each line of input, reads the file's text from memory that many times, and prints the microseconds.

(declaim (ftype (function () integer) microseconds))
(defun microseconds ()
  (multiple-value-bind (seconds fraction) (sb-ext:get-time-of-day)
    (+ (* seconds 1000000) fraction)))

(let ((text (with-open-file (in (second sb-ext:*posix-argv*))
              (let ((buffer (make-string (file-length in))))
                (subseq buffer 0 (read-sequence buffer in)))))
      (repeats (parse-integer (third sb-ext:*posix-argv*)))
      (*read-eval* nil))
  (loop while (read-line *standard-input* nil)
        do (let ((start (microseconds)))
             (loop repeat repeats do (read-from-string text))
             (format t "~d~%" (- (microseconds) start))
             (finish-output))))
