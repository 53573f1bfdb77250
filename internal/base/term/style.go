package term

// Styled is text that [Writer.Printf] colours. Pad it before styling, since escapes would upset a format's width.
type Styled struct{ code, text string }

// String returns the text without its style.
func (s Styled) String() string { return s.text }

// Bold marks what a reader should see first.
func Bold(text string) Styled { return Styled{"1", text} }

// Dim marks detail.
func Dim(text string) Styled { return Styled{"2", text} }

// Red marks an error or a removal.
func Red(text string) Styled { return Styled{"31", text} }

// Green marks an addition or a success.
func Green(text string) Styled { return Styled{"32", text} }

// Yellow marks a warning or a change.
func Yellow(text string) Styled { return Styled{"33", text} }

// Cyan marks a place or a name.
func Cyan(text string) Styled { return Styled{"36", text} }
