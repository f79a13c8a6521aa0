package importer

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/sheet"
)

const (
	downloadTimeout = time.Minute
	maxRedirects    = 8
)

// download fetches the one file that a shared link leads to. No error repeats an address, which is a secret.
func (s *Service) download(ctx context.Context, address string) (*Spool, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()

	shared, err := s.Egress.Check(address)
	if err != nil {
		return nil, fault.Field("url", "%v", err)
	}

	client := s.Egress.NewClient(s.Network)
	defer client.Close()

	response, err := s.followRedirects(ctx, client, fileAddress(*shared.URL))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()

	body := bufio.NewReader(io.LimitReader(response.Body, sheet.MaxBytes+1))
	if err := checkIsFile(response, body); err != nil {
		return nil, err
	}

	spool, err := NewSpool()
	if err != nil {
		return nil, err
	}
	if err := spool.Add(fileName(response, shared.URL), body); err != nil {
		spool.Close()
		return nil, linkProblem("the link's file did not arrive whole within a minute")
	}
	if spool.Files[0].Size > sheet.MaxBytes {
		spool.Close()
		return nil, errLinkTooLarge
	}
	return spool, nil
}

var errLinkTooLarge = linkProblem("the link's file is larger than the limit of %d MiB", sheet.MaxBytes>>20)

func linkProblem(format string, args ...any) error {
	return fault.New(fault.Invalid, format, args...)
}

// followRedirects holds every step to the rules for URLs. SharePoint's first step sets a cookie that the next needs.
func (s *Service) followRedirects(
	ctx context.Context, client *egress.Client, address *url.URL,
) (*http.Response, error) {
	cookies, err := cookiejar.New(nil)
	if err != nil {
		return nil, fmt.Errorf("making a cookie jar: %w", err)
	}

	for range maxRedirects + 1 {
		target, err := s.Egress.Check(address.String())
		if err != nil {
			return nil, linkProblem("the link leads on to an address that is not allowed: it %v", err)
		}

		request := &http.Request{
			Method: http.MethodGet,
			URL:    target.URL,
			Header: http.Header{"User-Agent": {"StayParity"}},
		}
		for _, cookie := range cookies.Cookies(target.URL) {
			request.AddCookie(cookie)
		}
		response, err := client.Do(target, request.WithContext(ctx), false)
		if err != nil {
			return nil, networkProblem(target.URL.Hostname(), err)
		}
		if response.StatusCode < 300 || response.StatusCode >= 400 {
			return response, nil
		}

		_ = response.Body.Close() // it is not read
		cookies.SetCookies(target.URL, response.Cookies())
		if address, err = response.Location(); err != nil {
			return nil, linkProblem("%s answered %d, and named no address to go on to",
				target.URL.Hostname(), response.StatusCode)
		}
	}
	return nil, linkProblem("the link redirects more than %d times, as one does that asks to sign in; %s",
		maxRedirects, shareIt)
}

func networkProblem(host string, err error) error {
	switch {
	case errors.Is(err, egress.ErrNotPublic):
		return linkProblem("%s cannot be read: %v", host, egress.ErrNotPublic)
	case errors.Is(err, egress.ErrOffline):
		return linkProblem("%s cannot be read: %v", host, egress.ErrOffline)
	case errors.Is(err, context.DeadlineExceeded):
		return linkProblem("%s did not answer in time", host)
	default:
		return linkProblem("%s could not be reached", host)
	}
}

const shareIt = "share the file with anyone who has the link"

// checkIsFile refuses a web page whatever its status: a link that is no longer shared ends at a sign-in page.
func checkIsFile(response *http.Response, body *bufio.Reader) error {
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return linkProblem("the link asks to sign in (HTTP %d); %s", status, shareIt)
	case status == http.StatusNotFound || status == http.StatusGone:
		return linkProblem("the link leads to no file (HTTP %d); it may have been deleted or moved", status)
	case status != http.StatusOK:
		return linkProblem("the link answered HTTP %d", status)
	case response.ContentLength > sheet.MaxBytes:
		return errLinkTooLarge
	}

	// Some servers call every file text/html, so the content decides.
	start, _ := body.Peek(512) // a shorter file gives what it has
	text := strings.TrimLeft(string(start), "\ufeff \t\r\n")
	if text == "" {
		return linkProblem("the link leads to an empty file")
	}
	if strings.HasPrefix(text, "<") {
		return linkProblem("the link leads to a web page, such as a sign-in page, and not to a spreadsheet; %s",
			shareIt)
	}
	return nil
}

// fileName never comes from the address, whose path may be the secret.
func fileName(response *http.Response, shared *url.URL) string {
	_, parameters, _ := mime.ParseMediaType(response.Header.Get("Content-Disposition"))
	if name := strings.ToValidUTF8(parameters["filename"], ""); name != "" {
		return name
	}
	return "linked file from " + shared.Hostname()
}
