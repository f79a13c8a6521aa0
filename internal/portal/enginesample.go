package portal

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
)

const engineSamplePath = sourcesPath + "/engine-sample"

// engineSamplePage is what the engine offers for one stay, or why it could not be read.
type engineSamplePage struct {
	connect.EngineSample
	Problem *fault.Error
}

// Terms says what the engine stated of an offer. The rate plan tells apart offers whose terms it does not state.
func (engineSamplePage) Terms(offer parity.Reading) string {
	terms := parity.Describe(&parity.Quote{Offer: offer.Offer}).Terms
	if offer.RatePlanRef != "" {
		terms = append(terms, "rate plan "+offer.RatePlanRef)
	}
	return phrases(terms)
}

func (s sourcePages) showEngineSample(req *request) error {
	arrival, _ := chrono.ParseDate(req.Query("stayDate")) // without one, a night is chosen

	sample, err := s.connections.SampleEngine(req.ctx, req.Actor, req.Hotel.ID, arrival)
	problem := asRefusal(err)
	if err != nil && problem == nil {
		return err
	}
	if problem != nil && problem.Field != "" {
		problem = &fault.Error{Message: "the night " + problem.Message}
	}
	return req.render("enginesample", engineSamplePage{EngineSample: sample, Problem: problem})
}
