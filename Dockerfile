FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/quizwright \
    && /opt/quizwright/bin/pip install --no-cache-dir --constraint constraints.txt '.[abfs,gs,s3]'

FROM python:3.11-slim-bookworm
# Debian removes a package's old version at each security update, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core libgomp1 tesseract-ocr \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home quizwright \
    && install --directory --owner 10001 --mode 700 /data /models
COPY --from=build /opt/quizwright /opt/quizwright
ENV PATH=/opt/quizwright/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    QUIZWRIGHT_HOME=/data \
    QUIZWRIGHT_MODELS_DIR=/models/converted \
    HF_HOME=/models/downloaded
USER 10001
WORKDIR /data
VOLUME ["/data", "/models"]
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["python", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["quizwright"]
CMD ["serve", "--host", "0.0.0.0"]
