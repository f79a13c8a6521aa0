package store

import (
	"context"
	"database/sql"
)

// statementRunner runs a transaction's statements, which are in PostgreSQL's spelling. There it is the *sql.Tx itself.
type statementRunner interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// keptStatements is the runner on SQLite. Everyone waits for its one writer, which takes longer to parse most
// statements than to run them. So each is parsed once and kept.
type keptStatements struct {
	db *DB
	tx *sql.Tx
}

func (k keptStatements) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	ctx = SQLite.statementContext(ctx)

	statement, err := k.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (k keptStatements) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	ctx = SQLite.statementContext(ctx)

	statement, err := k.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

// statement lasts until the transaction ends.
func (k keptStatements) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	kept, wasAskedFor := k.db.statements.LoadOrStore(query, nil)
	if statement, isKept := kept.(*sql.Stmt); isKept {
		return k.tx.StmtContext(ctx, statement), nil
	}

	// A statement that outlasts this transaction can only be made once the connection is free again.
	if !wasAskedFor {
		go k.db.keepStatement(ctx, query)
	}
	return k.tx.PrepareContext(ctx, SQLite.translate(query))
}

// keepStatement leaves any error to the transaction that runs the same text.
func (db *DB) keepStatement(ctx context.Context, query string) {
	db.keeping.Lock()
	defer db.keeping.Unlock()

	if statement, err := db.writer.PrepareContext(ctx, SQLite.translate(query)); err == nil {
		db.statements.Store(query, statement)
	}
}
