package portal

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
)

// field is one labelled control. A template builds it in a pipeline:
//
//	{{template "field" $.Field "name" "Hotel name" | value .Name | required}}
type field struct {
	ID           string
	Name         string
	Label        string
	Type         string // of the input, or "textarea"; with Options, it is a select
	Value        string
	Hint         string
	Unit         string
	Autocomplete string
	Accept       string // the kinds of file that it takes
	Options      []option
	Suggestions  []string
	Required     bool
	ReadOnly     bool
	Single       bool // takes one file only
	Error        string
	AtFault      bool // the form was refused for it

	posted bool // Value is what the user typed
}

// option is one choice in a select.
type option struct{ Value, Label string }

// Field starts a control. On a form that was refused, it holds what was typed and says what is wrong.
func (v *view) Field(name, label string) *field {
	v.fieldCount++
	f := &field{ID: fmt.Sprintf("%s-%d", name, v.fieldCount), Name: name, Label: label, Type: "text"}
	if v.refusal == nil {
		return f
	}

	f.Value = v.r.PostForm.Get(name)
	f.posted = v.r.PostForm.Has(name)

	// A page cannot fill in a file, so the user must know that it has gone.
	if form := v.r.MultipartForm; form != nil && len(form.File[name]) > 0 {
		f.Error = "Choose “" + form.File[name][0].Filename + "” again: the browser does not keep files."
	}

	// An operation may name the field within a list, as in rules[2].percent.
	if v.refusal.Field == name || strings.HasSuffix(v.refusal.Field, "."+name) {
		f.Error = sentence(v.refusal.Message)
		f.AtFault = true
		v.Refusal = "Nothing was saved. Check “" + label + "”."
	}
	return f
}

// Ticked is whether a checkbox or a radio button is on: as it was posted, or else as it is stored.
func (v *view) Ticked(name, value string, stored bool) bool {
	if v.refusal == nil || v.r.URL.Path != v.formPath {
		return stored
	}
	return slices.Contains(v.r.PostForm[name], value)
}

// Action is a form's path. A form with checkboxes names it here, so that Ticked knows whether it was posted.
func (v *view) Action(path string) string {
	v.formPath = path
	return path
}

// fieldFuncs are the steps of a field's pipeline.
var fieldFuncs = template.FuncMap{
	"value": fieldStep(func(f *field, value any) {
		if !f.posted {
			f.Value = fmt.Sprint(value)
		}
	}),
	"accept": fieldStep(func(f *field, kinds string) {
		f.Type = "file"
		f.Accept = kinds
	}),
	"type":         fieldStep(func(f *field, kind string) { f.Type = kind }),
	"hint":         fieldStep(func(f *field, hint string) { f.Hint = hint }),
	"unit":         fieldStep(func(f *field, unit any) { f.Unit = fmt.Sprint(unit) }),
	"autocomplete": fieldStep(func(f *field, purpose string) { f.Autocomplete = purpose }),
	"options":      fieldStep(func(f *field, options []option) { f.Options = append(f.Options, options...) }),
	"suggest":      fieldStep(func(f *field, texts []string) { f.Suggestions = texts }),
	"readonly":     fieldStep(func(f *field, on bool) { f.ReadOnly = on }),

	"required": func(f *field) *field {
		f.Required = true
		return f
	},
	"single": func(f *field) *field {
		f.Single = true
		return f
	},

	// choice adds one option; a pipeline of them makes a select.
	"choice": func(value any, label string, f *field) *field {
		f.Options = append(f.Options, option{Value: fmt.Sprint(value), Label: label})
		return f
	},
}

// fieldStep makes a step of a pipeline, which gets the field as its last argument and hands it on.
func fieldStep[T any](set func(*field, T)) func(T, *field) *field {
	return func(value T, f *field) *field {
		set(f, value)
		return f
	}
}
