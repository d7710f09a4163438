FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/mastermind
RUN /opt/mastermind/bin/pip install --no-cache-dir --constraint constraints.txt .
RUN /opt/mastermind/bin/pip uninstall --yes pip

FROM python:3.11-slim
# A new volume on /data takes this folder's owner.
RUN useradd --system --uid 10001 mastermind && install -d -o mastermind -m 700 /data
COPY --from=build /opt/mastermind /opt/mastermind
ENV PATH=/opt/mastermind/bin:$PATH MASTERMIND_DATA_DIR=/data PORT=8000 PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["mastermind", "serve", "--host", "0.0.0.0"]
