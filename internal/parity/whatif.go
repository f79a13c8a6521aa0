package parity

// WithMappings is the same rules with other rooms and rate plans, to see what a change would do before it is made.
func (r *Rules) WithMappings(rooms Rooms, plans RatePlans) *Rules {
	settings := r.settings
	settings.Rooms = rooms
	settings.RatePlans = plans
	return NewRules(settings)
}
