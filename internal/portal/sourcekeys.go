package portal

import (
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/source"
)

// sourcesPath is the page of the account's keys and, below a hotel, that of its links.
const sourcesPath = "/settings/sources"

type sourceKeyPages struct{ connections *connect.Service }

// SourceKeys adds the pages of the account's provider keys and their budgets.
func (p *Portal) SourceKeys(connections *connect.Service) {
	s := sourceKeyPages{connections: connections}
	const provider = sourcesPath + "/{provider}"

	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Source keys", Path: sourcesPath})
	p.page("GET "+sourcesPath, viewers, s.list)
	p.page("GET "+provider, adminsOfAllHotels, s.show)
	p.form(provider, adminsOfAllHotels, s.saveKey, s.show)
	p.form(provider+"/budget", adminsOfAllHotels, s.saveBudget, s.show)
	p.form(provider+"/test", adminsOfAllHotels, s.test, s.list)
	p.form(provider+"/remove", adminsOfAllHotels, s.remove, s.list)
}

func (s sourceKeyPages) list(req *request) error {
	all, err := s.connections.Providers(req.ctx, req.Actor)
	if err != nil {
		return err
	}

	var page struct{ Saved, Others []connect.ProviderStatus }
	for _, provider := range all {
		if provider.KeySavedAt != 0 {
			page.Saved = append(page.Saved, provider)
		} else {
			page.Others = append(page.Others, provider)
		}
	}
	return req.render("sourcekeys", page)
}

func (s sourceKeyPages) show(req *request) error {
	provider, err := s.connections.Provider(req.ctx, req.Actor, req.providerName())
	if err != nil {
		return err
	}
	return req.render("sourcekey", provider)
}

func (s sourceKeyPages) saveKey(req *request) error {
	_, notice, err := req.saveSourceKey(s.connections)
	if err != nil {
		return err
	}
	return req.redirectWithNotice(sourcesPath, "%s", notice)
}

func (s sourceKeyPages) saveBudget(req *request) error {
	change := connect.KeyChange{Budget: new(req.number("monthlyBudget"))}
	if req.fieldError != nil || req.text("monthlyBudget") == "" {
		return fault.Field("monthlyBudget", "must be a whole number of reads")
	}

	if err := s.connections.SaveKey(req.ctx, req.Actor, req.providerName(), change); err != nil {
		return err
	}
	return req.redirectWithNotice(sourcesPath, "The budget is saved.")
}

func (s sourceKeyPages) test(req *request) error {
	test, err := s.connections.TestKey(req.ctx, req.Actor, req.providerName())
	if err != nil {
		return err
	}
	if !test.OK {
		return fault.New(fault.Invalid, "%s", test.Message)
	}
	return req.redirectWithNotice(sourcesPath, "%s.", test.Message)
}

func (s sourceKeyPages) remove(req *request) error {
	if err := s.connections.DeleteKey(req.ctx, req.Actor, req.providerName()); err != nil {
		return err
	}
	return req.redirectWithNotice(sourcesPath, "The key is removed, with the links that used it.")
}

func (req *request) providerName() string { return req.r.PathValue("provider") }

// providerValues reads the fields that a provider asks for.
func (req *request) providerValues(fields source.Fields) source.Values {
	values := source.Values{}
	for _, f := range fields {
		values[f.Name] = req.text(f.Name)
	}
	return values
}

// saveSourceKey stores the key that was posted and tries it, so that a mistake shows at once.
func (req *request) saveSourceKey(connections *connect.Service) (_ *source.Provider, notice string, _ error) {
	status, err := connections.Provider(req.ctx, req.Actor, req.providerName())
	if err != nil {
		return nil, "", err
	}

	change := connect.KeyChange{Credentials: req.providerValues(status.Credentials)}
	if req.text("monthlyBudget") != "" {
		change.Budget = new(req.number("monthlyBudget"))
	}
	if req.fieldError != nil {
		return nil, "", req.fieldError
	}
	if err := connections.SaveKey(req.ctx, req.Actor, status.Name, change); err != nil {
		return nil, "", err
	}

	test, err := connections.TestKey(req.ctx, req.Actor, status.Name)
	switch {
	case fault.Is(err, fault.Invalid):
		return status.Provider, "The key is saved. It can be tested once a hotel is linked.", nil
	case err != nil:
		return nil, "", err
	case test.Cause == source.BadKey:
		return nil, "", fault.New(fault.Invalid, "%s. Check it, and enter it again", test.Message)
	case !test.OK:
		return nil, "", fault.New(fault.Invalid, "the key is saved, but its test failed. %s", test.Message)
	default:
		return status.Provider, test.Message + ".", nil
	}
}
