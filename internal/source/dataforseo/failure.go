package dataforseo

import (
	"fmt"

	"github.com/stayparity/stayparity/internal/source"
)

const (
	codeDone         = 20000
	firstServerError = 50000

	balanceTooLow = "the balance is too low"
)

// status is how the whole call, or one task in it, ended.
type status struct {
	Code    int    `json:"status_code"`
	Message string `json:"status_message"`
}

// findError looks at the envelope and at its task: either can fail under HTTP 200.
func findError(_ int, body []byte) *source.Error {
	var reply struct {
		status
		Cost  source.Number `json:"cost"`
		Tasks []status      `json:"tasks"`
	}
	_ = source.Decode(body, &reply) // without a code, the HTTP status decides

	for _, ended := range append([]status{reply.status}, reply.Tasks...) {
		if ended.Code == 0 || ended.Code == codeDone {
			continue
		}

		failure := explain(ended.Code).Quoting(fmt.Sprintf("code %d %s", ended.Code, ended.Message))
		if sign, stated := reply.Cost.Sign(); stated {
			failure.Unbilled = sign == 0
		}
		return failure
	}
	return nil
}

func explain(code int) *source.Error {
	switch code {
	case 40100:
		return source.Fail(source.BadKey, "")
	case 40104:
		return source.Fail(source.BadKey, "the account is not verified yet")
	case 40207:
		return source.Fail(source.BadKey, "the account does not allow this server's IP address")
	case 40200, 40210:
		return source.Fail(source.QuotaUsedUp, balanceTooLow)
	case 40203:
		return source.Fail(source.QuotaUsedUp, "the account's own cost limit is reached")
	case 40202, 40209:
		return source.Fail(source.RateLimited, "")
	case 40101, 40103:
		return source.Fail(source.Unavailable, "its search on Google failed")
	case 40102:
		return source.Fail(source.NoPrices, "Google found nothing")
	}

	if code >= firstServerError {
		return source.Fail(source.Unavailable, "")
	}
	return source.Refusal("")
}
