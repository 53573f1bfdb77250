package service

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// ErrNotLoopback means that the service's address is not this machine's own, so the password was not sent.
var ErrNotLoopback = errors.New("the address is not loopback, so lore does not send the password there")

// A Client calls the service's HTTP API, one call at a time over one connection.
type Client struct {
	base, password string
	http           *http.Client
}

func newClient(address, password string) (*Client, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" || parsed.Port() == "" {
		return nil, errors.New("the service's address is not of the form http://HOST:PORT")
	}
	// No name is resolved, since it could lead anywhere. A service on every interface is on loopback too.
	ip, err := netip.ParseAddr(parsed.Hostname())
	hosts := []string{parsed.Hostname()}
	switch {
	case parsed.Hostname() == "localhost" || err == nil && ip.IsUnspecified():
		hosts = []string{"127.0.0.1", "::1"}
	case err != nil || !ip.IsLoopback():
		return nil, fmt.Errorf("%s: %w", parsed.Host, ErrNotLoopback)
	}
	dial := func(ctx context.Context, network, _ string) (conn net.Conn, err error) {
		for _, host := range hosts {
			conn, err = new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(host, parsed.Port()))
			if err == nil {
				break
			}
		}
		return conn, err
	}
	return &Client{"http://" + parsed.Host, password, &http.Client{
		Transport:     &http.Transport{DialContext: dial, MaxConnsPerHost: 1, DisableCompression: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// A StatusError is an answer that is not a success.
type StatusError struct {
	Code    int
	Tag     string // OpenCode's name for the error. An unknown route has none.
	Message string
}

func (e *StatusError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("OpenCode answered %d %s: %s",
		e.Code, http.StatusText(e.Code), e.Message), ": ")
}

// Call sends body as JSON to a path such as "/api/project", and decodes the answer into result. Both may be nil.
func (c *Client) Call(ctx context.Context, method, path string, body, result any) error {
	var payload func() io.Reader
	if body != nil {
		data, err := json.Marshal(body)
		if err != nil {
			return err
		}
		payload = func() io.Reader { return bytes.NewReader(data) }
	}
	var answer bytes.Buffer
	if err := c.Stream(ctx, method, path, payload, &answer); err != nil || result == nil {
		return err
	}
	if err := json.Unmarshal(answer.Bytes(), result); err != nil {
		return fmt.Errorf("OpenCode's answer to %s cannot be read: %w", path, err)
	}
	return nil
}

// Stream is Call for JSON that is too large to hold. Body, which may be nil, is called once for each attempt: a
// service that has just started can answer 503.
func (c *Client) Stream(ctx context.Context, method, path string, body func() io.Reader, out io.Writer) error {
	for wait := 50 * time.Millisecond; ; wait *= 2 {
		err := c.attempt(ctx, method, path, body, out)
		status, ok := errors.AsType[*StatusError](err)
		if !ok || status.Code != http.StatusServiceUnavailable || wait > 10*time.Second {
			return err
		}
		select {
		case <-ctx.Done():
			return errors.Join(err, ctx.Err())
		case <-time.After(wait):
		}
	}
}

func (c *Client) attempt(ctx context.Context, method, path string, body func() io.Reader, out io.Writer) error {
	var payload io.Reader
	if body != nil {
		payload = body()
	}
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, payload)
	if err != nil {
		return err
	}
	if sized, ok := payload.(interface{ Size() int64 }); ok {
		request.ContentLength = sized.Size()
	}
	request.SetBasicAuth("opencode", c.password)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return fmt.Errorf("OpenCode's service did not answer: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		var problem struct {
			Tag     string `json:"_tag"`
			Message string
		}
		_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&problem) // The code alone says enough.
		return &StatusError{response.StatusCode, problem.Tag, excerpt(strings.NewReader(problem.Message))}
	}
	_, err = io.Copy(out, response.Body)
	return err
}

// version asks /api/info, which shows that the service is alive and takes the password.
func (c *Client) version(ctx context.Context) (string, error) {
	var info struct{ Version string }
	err := c.Call(ctx, http.MethodGet, "/api/info", nil, &info)
	return info.Version, err
}
