"""JSON Schema, OpenAPI, and the tool definitions of OpenAI, Anthropic and MCP.

`documents` finds the schemas in a file, `properties` walks them, `members` reads a property's
values, and `naming` makes slots of those. `hints` is what a merge adds to a description.
"""
