# Build from the repository's root: docker build -f deploy/Dockerfile -t wordhive .
FROM python:3.12-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY data /src/data
COPY deploy/check_platform.py /src/
RUN python /src/check_platform.py \
    && pip install --no-cache-dir -c /src/constraints.txt /src \
    && rm -r /src \
    && useradd --uid 10001 --no-create-home wordhive \
    && install -d -o wordhive -m 700 /var/lib/wordhive

USER wordhive
ENV WORDHIVE_HOME=/var/lib/wordhive
VOLUME /var/lib/wordhive
HEALTHCHECK --interval=1m --timeout=20s --start-period=2m CMD ["wordhive", "status"]
ENTRYPOINT ["wordhive"]
CMD ["run"]
