package transcript

import (
	"errors"
	"io"
)

var errEnvelope = errors.New(`OpenCode's answer is not of the form {"data": {…}}`)

// An unwrapper turns the API's {"data": VALUE} into VALUE as the command prints it: indented by two spaces, with a
// final line break. It works on a stream, since one session can be larger than the memory that lore allows itself.
type unwrapper struct {
	out      io.Writer
	envelope string // What is still expected before the value.
	buffer   []byte
	depth    int

	inString, escaped, opened, done bool
}

func newUnwrapper(out io.Writer) *unwrapper { return &unwrapper{out: out, envelope: `{"data":`} }

func (u *unwrapper) Write(p []byte) (int, error) {
	u.buffer = u.buffer[:0]
	for _, c := range p {
		switch {
		case u.inString:
			u.buffer = append(u.buffer, c)
			u.inString, u.escaped = u.escaped || c != '"', !u.escaped && c == '\\'
		case u.done || c == ' ' || c == '\n' || c == '\r' || c == '\t':
		case u.envelope != "" && c == u.envelope[0]:
			u.envelope = u.envelope[1:]
		case u.envelope != "" || u.depth == 0 && c != '{':
			return 0, errEnvelope
		default:
			u.token(c)
		}
	}
	_, err := u.out.Write(u.buffer)
	return len(p), err
}

func (u *unwrapper) token(c byte) {
	closing := c == '}' || c == ']'
	if closing {
		u.depth--
	}
	if closing != u.opened { // An empty object or array stays on its line.
		u.newline()
	}
	u.buffer = append(u.buffer, c)
	u.opened, u.inString, u.done = c == '{' || c == '[', c == '"', closing && u.depth == 0
	switch {
	case u.opened:
		u.depth++
	case c == ':':
		u.buffer = append(u.buffer, ' ')
	case c == ',' || u.done:
		u.newline()
	}
}

func (u *unwrapper) newline() {
	u.buffer = append(u.buffer, '\n')
	for range u.depth {
		u.buffer = append(u.buffer, "  "...)
	}
}

// finish fails if the value was cut short.
func (u *unwrapper) finish() error {
	if !u.done {
		return errEnvelope
	}
	return nil
}
