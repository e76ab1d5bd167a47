from dstdict.cli import app

app(prog_name="dstdict")
