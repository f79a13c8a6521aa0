package portal

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/stayparity/stayparity/internal/portal/submission"
)

// submitOnce carries a form out unless the same page has just sent the same values. Then the browser gets the
// first answer again: it dropped that one when its user clicked a second time, and it may hold a new key.
func (req *request) submitOnce(submit handler) error {
	if req.text(pageIDField) == "" {
		return submit(req)
	}

	p := req.portal
	log := submission.Log{DB: p.Accounts.DB, Box: p.Box, Now: p.Now}
	key := req.submissionKey()

	// The second click hangs up on the first request, which must not stop halfway.
	req.ctx = context.WithoutCancel(req.ctx)

	first, answer, err := log.Start(req.ctx, key)
	if err != nil {
		return err
	}
	if !first {
		maps.Copy(req.w.Header(), answer)
		req.w.WriteHeader(http.StatusSeeOther)
		return nil
	}

	submitErr := submit(req)

	// A form that was carried out ends in a redirect. A refusal or a download can safely be repeated.
	if submitErr == nil && req.w.Header().Get("Location") != "" {
		err = log.Finish(req.ctx, key, req.w.Header())
	} else {
		err = log.Forget(req.ctx, key)
	}
	if err != nil {
		p.Log.ErrorContext(req.ctx, "recording a form's answer failed", "error", err)
	}
	return submitErr
}

// submissionKey covers the page's random id, since that is one of the form's fields.
func (req *request) submissionKey() submission.Key {
	hash := sha256.New()
	fmt.Fprintln(hash, req.Actor.User, req.r.URL.RequestURI(), req.r.PostForm.Encode())

	if form := req.r.MultipartForm; form != nil {
		for _, name := range slices.Sorted(maps.Keys(form.File)) {
			for _, file := range form.File[name] {
				fmt.Fprintln(hash, name, file.Filename, file.Size)
			}
		}
	}
	return hash.Sum(nil)
}
