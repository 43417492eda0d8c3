# %% [markdown]
# # Find a pattern in a JAX model, and rewrite it
# Run it as a script, or a cell at a time in Jupyter or an editor.

# %%
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import irdb


def attention_ir() -> object:
    """What JAX makes of an attention layer, or a saved copy of that if JAX is not installed."""
    if not find_spec("jax"):
        return Path("examples/attention.mlir")
    jax = import_module("jax")
    x = jax.numpy.ones((128, 64))
    layer = jax.jit(lambda q, k, v: jax.nn.softmax(q @ k.T / jax.numpy.sqrt(64.0)) @ v)
    return layer.lower(x, x, x).as_text(debug_info=True)


db = irdb.open()
db.load(attention_ir())

# %% [markdown]
# Softmax takes the maximum of each row, and then the maximum of that and minus infinity.

# %%
pattern = "stablehlo.maximum(stablehlo.broadcast_in_dim($floor), $rows:stablehlo.reduce(_, _))"
is_minus_infinity = """
    EXISTS (SELECT 1 FROM vals JOIN attrs USING (op)
            WHERE vals.id = $floor AND attrs.text = 'dense<0xFF800000> : tensor<f32>')"""
for match in db.grep(pattern, where=is_minus_infinity):
    print(match["place"], match["text"])

# %% [markdown]
# The second maximum changes nothing, so it can go.

# %%
db.rewrite(f"{pattern} -> $rows", where=is_minus_infinity)
print(db.diff(1))
