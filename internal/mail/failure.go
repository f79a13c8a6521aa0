package mail

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/textproto"

	gomail "github.com/wneessen/go-mail"
)

var errNoToken = errors.New("no OAuth token could be had for the mail server")

// signInRefused is SMTP's code for credentials that the server does not accept.
const signInRefused = 535

// IsBadAddress reports that the server refused the recipient for good, so that trying again soon is no use.
func IsBadAddress(err error) bool {
	refusal, ok := errors.AsType[*gomail.SendError](err)
	return ok && refusal.Reason == gomail.ErrSMTPRcptTo && refusal.ErrorCode() >= 500
}

// Explain words a failure of Send for users. The error itself can name the operator's hosts and user.
func Explain(err error) string {
	if errors.Is(err, errNoToken) {
		return errNoToken.Error()
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "the mail server's TLS certificate is not valid"
	}

	if refusal, ok := errors.AsType[*gomail.SendError](err); ok && refusal.ErrorCode() != 0 {
		if IsBadAddress(err) {
			return fmt.Sprintf("the mail server refused the address (SMTP %d)", refusal.ErrorCode())
		}
		return fmt.Sprintf("the mail server refused the message (SMTP %d)", refusal.ErrorCode())
	}

	if refusal, ok := errors.AsType[*textproto.Error](err); ok {
		if refusal.Code == signInRefused {
			return "the mail server refused the sign-in (SMTP 535); Microsoft 365 needs OAuth in place of a password"
		}
		return fmt.Sprintf("the mail server refused the connection or the sign-in (SMTP %d)", refusal.Code)
	}
	return "the connection to the mail server failed"
}
