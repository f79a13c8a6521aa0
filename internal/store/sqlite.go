package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"modernc.org/sqlite"
)

// FileName is the SQLite database within the data folder.
const FileName = "stayparity.db"

func openSQLite(at Location) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(at.Folder, FileName))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(at.Folder, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	// SQLite would make the file readable by everyone; its journals copy the mode of this one.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	}
	_, _ = sqlite.Fdatasync(true) // as durable, and waits for no timestamps; systems without it keep their own call
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	name := address.String() + "?_time_format=sqlite&_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)"
	writer := sql.OpenDB(sqliteConnector(name + "&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)" +
		"&_pragma=temp_store(memory)&_pragma=cache_size(-16000)&_pragma=wal_autocheckpoint(4000)&_pragma=journal_size_limit(67108864)"))
	reader := sql.OpenDB(sqliteConnector(name + "&_pragma=query_only(1)"))
	setPoolSize(writer, 1)
	setPoolSize(reader, max(16, 2*runtime.GOMAXPROCS(0)))
	return &DB{dialect: SQLite, writer: writer, reader: reader, lockFile: path + "-lock"}, nil
}

// sqliteConnector makes connections that keep their prepared statements, as pgx's do. Parsing one costs
// SQLite more than running it ten times.
type sqliteConnector string

func (sqliteConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (name sqliteConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := name.Driver().Open(string(name))
	if err != nil {
		return nil, err
	}
	return &keepingConn{conn.(sqliteConn), map[string]sqliteStatement{}}, nil
}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.SessionResetter
	driver.Validator
}

type sqliteStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

const maxKeptStatements = 200

// keepingConn needs a query's rows to be closed before the same query runs on it again, as All does.
type keepingConn struct {
	sqliteConn
	kept map[string]sqliteStatement
}

func (c *keepingConn) statement(query string) (sqliteStatement, error) {
	if statement := c.kept[query]; statement != nil {
		return statement, nil
	}
	if len(c.kept) == maxKeptStatements {
		if err := c.forget(); err != nil {
			return nil, err
		}
	}
	statement, err := c.Prepare(query)
	if err != nil {
		return nil, err
	}
	c.kept[query] = statement.(sqliteStatement)
	return c.kept[query], nil
}

func (c *keepingConn) forget() (err error) {
	for _, statement := range c.kept {
		err = errors.Join(err, statement.Close())
	}
	clear(c.kept)
	return err
}

func (c *keepingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args)
}

func (c *keepingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args)
}

func (c *keepingConn) Close() error { return errors.Join(c.forget(), c.sqliteConn.Close()) }

func (c *keepingConn) execBatch(ctx context.Context, query string, batch Batch) error {
	var named []driver.NamedValue
	for _, args := range batch {
		named = named[:0]
		for i, arg := range args {
			named = append(named, driver.NamedValue{Ordinal: i + 1, Value: arg})
		}
		if _, err := c.ExecContext(ctx, query, named); err != nil {
			return err
		}
	}
	return nil
}
