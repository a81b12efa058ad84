# A submission to TIRA. The models are in the package, so it runs with no network.
FROM python:3.12-slim

# LightGBM needs OpenMP.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md LICENSE /opt/styleseam/
COPY src /opt/styleseam/src
RUN pip install --no-cache-dir /opt/styleseam

ENTRYPOINT ["styleseam", "pan"]
