package finding

// Table reads findings. Whoever uses it answers for staying within an account.
//
// Deprecated: use the functions of lookup.go, which take a scope.
var Table = findingTable

// InAccount is the condition that a row with a hotel_id is of the account given as $2.
//
// Deprecated: use a scope.
const InAccount = `(SELECT account_id FROM hotels WHERE hotels.id = hotel_id) = $2`

// IsLive is the condition that findings can still join a case.
//
// Deprecated: use DismissedCases.
const IsLive = isLive
