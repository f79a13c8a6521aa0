package mail

import (
	"errors"
	"fmt"
	"net/textproto"

	gomail "github.com/wneessen/go-mail"
)

// IsBadAddress reports that the server refused the recipient for good, so that trying again soon is no use.
func IsBadAddress(err error) bool {
	refusal, ok := errors.AsType[*gomail.SendError](err)
	return ok && refusal.Reason == gomail.ErrSMTPRcptTo && refusal.ErrorCode() >= 500
}

// Explain words a failure of Send for users. The error itself can name the operator's hosts and user.
func Explain(err error) string {
	if refusal, ok := errors.AsType[*gomail.SendError](err); ok && refusal.ErrorCode() != 0 {
		what := "message"
		if IsBadAddress(err) {
			what = "address"
		}
		return fmt.Sprintf("the mail server refused the %s (SMTP %d)", what, refusal.ErrorCode())
	}
	if refusal, ok := errors.AsType[*textproto.Error](err); ok {
		return fmt.Sprintf("the mail server refused the connection or the sign-in (SMTP %d)", refusal.Code)
	}
	return "the connection to the mail server failed"
}
