package portal

import (
	"errors"
	"net/http"

	"github.com/stayparity/stayparity/internal/base/fault"
)

const (
	maxFormBytes = 1 << 20

	// filesInMemory is how much of a form's files is kept in memory. The rest goes to temporary files.
	filesInMemory = 1 << 20
)

// form adds the route that a form posts to. If submit refuses what was typed, show draws the form's page
// again, with the cause and with the fields as they were.
//
// Every such form is safe from double clicks, and from undoing what others saved while its page was open.
func (p *Portal) form(path string, who Access, submit, show handler) {
	p.upload(path, who, maxFormBytes, submit, show)
}

// upload is form for a body that may bring files.
func (p *Portal) upload(path string, who Access, maxBytes int64, submit, show handler) {
	submitUpToDate := func(req *request) error {
		if err := req.keepOthersChanges(show); err != nil {
			return err
		}
		return submit(req)
	}

	p.page("POST "+path, who, func(req *request) error {
		err := req.readForm(maxBytes)
		if req.r.MultipartForm != nil {
			defer req.r.MultipartForm.RemoveAll() //nolint:errcheck // the files are temporary
		}
		if err == nil {
			err = req.submitOnce(submitUpToDate)
		}

		req.refusal = asRefusal(err)
		if req.refusal != nil {
			return show(req)
		}
		return err
	})
}

// asRefusal is the error if the user can send the form again, changed or later. For any other it is nil.
func asRefusal(err error) *fault.Error {
	refusal, isFault := errors.AsType[*fault.Error](err)
	if !isFault {
		return nil
	}

	switch refusal.Kind {
	case fault.Invalid, fault.TooMany, fault.TooLarge, fault.Unavailable:
		return refusal
	default:
		return nil
	}
}

func (req *request) readForm(maxBytes int64) error {
	// Users are told the limit on files, without the room for the form's other fields.
	statedLimit := max(maxBytes-maxFormBytes, maxFormBytes)
	tooLarge := fault.New(fault.TooLarge, "what was sent is larger than the limit of %d MiB", statedLimit>>20)
	if req.r.ContentLength > maxBytes {
		return tooLarge
	}

	req.r.Body = http.MaxBytesReader(req.w, req.r.Body, maxBytes)
	err := req.r.ParseForm()
	if err == nil {
		err = req.r.ParseMultipartForm(filesInMemory)
	}

	if _, cutOff := errors.AsType[*http.MaxBytesError](err); cutOff {
		return tooLarge
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return fault.New(fault.Malformed, "the form did not arrive whole")
	}
	return nil
}
