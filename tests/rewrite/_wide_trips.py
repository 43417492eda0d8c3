"""Prints loops over wide integers, each with the trip count that it should have as `want`."""
import random

generator = random.Random(1)
for number in range(400):
    width = generator.choice([65, 80, 128, 129, 256, 960])
    is_unsigned = generator.random() < 0.3
    least = 0 if is_unsigned else -2 ** (width - 1)
    most = least + 2 ** width - 1
    lower = generator.choice([least, 0, generator.randint(least, most)])
    step = 1 + generator.getrandbits(generator.randint(1, width - 2))
    many = generator.getrandbits(generator.randint(1, 66))
    steps = generator.choice([0, 1, -3, 2 ** 63 - 1, many])
    upper = lower + steps * step + generator.choice([-1, 0, 1, generator.randrange(step)])
    upper = max(least, min(most, upper))
    trips = max(0, -((lower - upper) // step))
    want = f"{{want = {trips}}}" if trips < 2 ** 63 else ""
    print(f"""func.func @f{number}() {{
  %lower = arith.constant {lower} : i{width}
  %upper = arith.constant {upper} : i{width}
  %step = arith.constant {step} : i{width}
  scf.for {"unsigned" * is_unsigned} %i = %lower to %upper step %step : i{width} {{}} {want}
  return
}}""")
