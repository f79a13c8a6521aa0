package portal

import (
	"github.com/stayparity/stayparity/internal/base/fault"
)

// ask refuses a form with a question, unless the box that answers it is ticked. The form shows the box with
//
//	{{template "question" $.Question "NAME" "What ticking it means"}}
func (req *request) ask(name, format string, args ...any) error {
	if req.ticked(name) {
		return nil
	}
	return fault.Field(name, format, args...)
}

// question is a box that lets a doubtful form through.
type question struct {
	Name   string
	Answer string
	Text   string // empty once it has been answered
}

// Question is nil unless the form was refused with this question, or has answered it and was refused for
// another reason.
func (v *view) Question(name, answer string) *question {
	switch {
	case v.refusal == nil:
		return nil
	case v.refusal.Field == name:
		v.Refusal = "Nothing was saved yet. Answer the question below."
		return &question{Name: name, Answer: answer, Text: sentence(v.refusal.Message)}
	case v.ticked(name):
		return &question{Name: name, Answer: answer}
	}
	return nil
}

// Posted is a field of the form that was refused.
func (v *view) Posted(name string) string { return v.r.PostForm.Get(name) }
